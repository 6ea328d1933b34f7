import { isWithin } from '../git/paths.ts'
import { keepStart, listFirst } from '../text/clip.ts'
import { printable } from '../report/paint.ts'
import { renderTable } from '../report/layout.ts'
import type { Locale, Message } from '../text/message.ts'
import { MAX_FILE_BYTES } from './capture.ts'
import type { LostTip } from './lost-commits.ts'
import type { LostWork } from './losses.ts'
import type { LostFile } from './placer.ts'
import { type OmissionCause, type RepositoryState, type SnapshotCause, timeOf } from './snapshot.ts'
import { latestStates, type Undo, type UndoOutcome, type UndoRequest } from './undo.ts'

const MAX_ROWS = 30
const MAX_LINE_LENGTH = 70

function nothingToUndo(operands: readonly string[]): Message {
  const names = listFirst(operands, 3)
  return {
    en: `Nothing to undo: no snapshot of this project holds work that is gone${names && ` for ${names}`}. Ignored files are never saved.`,
    zh: `没有可撤销的内容：此项目的快照中没有${names && `与 ${names} 有关的`}已丢失的工作。被忽略的文件不会保存。`,
  }
}

export const BRING_BACK: Message = { en: 'Bring this back?', zh: '要恢复这些内容吗？' }

const OMISSIONS: Readonly<Record<OmissionCause, Message>> = {
  large: { en: `over ${MAX_FILE_BYTES / 2 ** 20} MiB`, zh: `超过 ${MAX_FILE_BYTES / 2 ** 20} MiB` },
  limit: { en: 'no time or room was left', zh: '时间或空间不足' },
  unreadable: { en: 'could not be read or copied', zh: '无法读取或复制' },
  dependencies: { en: 'installed dependencies', zh: '已安装的依赖' },
}

const oneLine = (text: string): string => printable(keepStart(text.replace(/\s+/g, ' '), MAX_LINE_LENGTH))

const timeText = (id: string): string => new Date(timeOf(id)).toLocaleString('sv')

const commandText = ({ command }: SnapshotCause, locale: Locale): string =>
  oneLine(command) || { en: 'something after the last undo', zh: '上次撤销之后的某个操作' }[locale]

/** The command, each thing that it took, and where that will go. */
export function describeUndo(undo: Undo, project: string, locale: Locale): string {
  const { cause } = undo[0]
  const when = `${timeText(cause.id)}, ${cause.source}, ${cause.id}`
  const sections = undo.flatMap((loss) => {
    const rows = rowsOf(loss).map((row) => row.map((cell) => printable(typeof cell === 'string' ? cell : cell[locale])))
    const more = rows.splice(MAX_ROWS).length
    return [
      ...(undo.length > 1 || !isWithin(project, loss.state.root) ? [printable(loss.state.root)] : []),
      renderTable(rows, '  '),
      ...(more > 0 ? [{ en: `  and ${more} more`, zh: `  另有 ${more} 项` }[locale]] : []),
      ...omissionsOf(loss.state).map((note) => printable(note[locale])),
    ]
  })
  const heading = { en: `Lost since: ${commandText(cause, 'en')}`, zh: `自此命令起丢失：${commandText(cause, 'zh')}` }
  return [heading[locale], `(${when})`, ...sections].join('\n')
}

function rowsOf({ files, tips, stashes }: LostWork): (string | Message)[][] {
  return [
    ...tips.map((tip) => [
      { en: 'commits', zh: '提交' },
      commitsText(tip),
      { en: `to the new branch ${tip.target}`, zh: `恢复到新分支 ${tip.target}` },
    ]),
    ...stashes.map(({ subject }) => [{ en: 'stash', zh: '贮藏' }, oneLine(subject)]),
    ...files.map((file) => [
      file.place === 'work' ? { en: 'file', zh: '文件' } : { en: 'staged', zh: '暂存' },
      file.path,
      fileNote(file),
    ]),
  ]
}

function commitsText({ id, branch, subjects }: LostTip): string {
  return subjects.length > 0 ? listFirst(subjects.map(oneLine), 1) : (branch ?? id.slice(0, 7))
}

function fileNote({ path, target, version, obstacle }: LostFile): Message | string {
  if (!version) return { en: 'removed again', zh: '再次删除' }
  if (obstacle) return { en: `in place of the committed file ${obstacle}`, zh: `取代已提交的文件 ${obstacle}` }
  return target === path ? '' : { en: `as ${target}, beside later work`, zh: `另存为 ${target}，保留之后的修改` }
}

function omissionsOf({ leftOut, tips, skipUntrackedUntil }: RepositoryState): Message[] {
  const notes = leftOut.map(({ cause, count, paths }) => {
    const names = listFirst(paths, 3, count)
    return { en: `${names}: ${OMISSIONS[cause].en}`, zh: `${names}：${OMISSIONS[cause].zh}` }
  })
  if (skipUntrackedUntil)
    notes.push({ en: 'untracked files: listing them took too long', zh: '未跟踪的文件：列出耗时过长' })
  if (tips.lacksCommits) notes.push({ en: 'a copy of the unpushed history: too large', zh: '未推送历史的副本：过大' })
  return notes.map(({ en, zh }) => ({ en: `Not in the snapshot: ${en}.`, zh: `快照中不含：${zh}。` }))
}

/** It names what the latest snapshots lack, since that may be what the user is looking for. */
export function describeNothing(request: UndoRequest, locale: Locale): string {
  const omissions = latestStates(request).flatMap(omissionsOf)
  return [nothingToUndo(request.operands ?? []), ...omissions].map((line) => printable(line[locale])).join('\n')
}

/** The first names of what was taken, in one line. */
export function summaryOf(losses: readonly LostWork[]): string {
  const names = losses.flatMap(({ files, tips, stashes }) => [
    ...tips.map(({ branch }) => branch ?? 'HEAD'),
    ...stashes.map(() => 'stash'),
    ...new Set(files.map(({ path }) => path)),
  ])
  return listFirst(names, 2)
}

export function describeList(undos: readonly Undo[], locale: Locale): string {
  return renderTable(
    undos.map((undo) => {
      const { cause } = undo[0]
      return [cause.id, timeText(cause.id), cause.source, commandText(cause, locale), printable(summaryOf(undo))]
    }),
  )
}

/** `command` is how the user calls undo: `gitkeel undo`, or `/gitkeel undo` in DSH. */
export function describeOutcome({ id, problems }: UndoOutcome, command: string, locale: Locale): string {
  const done = {
    en: `Done. To put the files back as they were: ${command} ${id}`,
    zh: `已完成。若要把文件还原回去：${command} ${id}`,
  }
  return problems.length > 0 ? problems.map((problem) => printable(problem[locale])).join('\n') : done[locale]
}

export function undoAsJson(undo: Undo) {
  const { id, command, source, cwd } = undo[0].cause
  const repositories = undo.map(({ state, files, tips, stashes }) => ({
    root: state.root,
    files: files.map(({ path, target, place, version }) => ({
      path,
      target,
      action: !version ? 'remove' : place === 'work' ? 'write' : 'stage',
    })),
    commits: tips.map(({ id: tip, branch, target, subjects }) => ({ tip, branch, target, subjects })),
    stashes,
    leftOut: omissionsOf(state).map(({ en }) => en),
  }))
  return { id, time: new Date(timeOf(id)).toISOString(), command, source, cwd, repositories }
}
