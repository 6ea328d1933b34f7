import { structuredPatch } from 'diff'
import { printable } from '../../report/paint.ts'
import { renderTable } from '../../report/layout.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { HookScope } from '../agents/agent.ts'
import { confirm } from '../confirm.ts'
import { whySkipped } from '../doctor/installation.ts'
import { cannotWrite, causeOf } from '../../text/file-errors.ts'
import type { HookText, HookFile, InstallTarget } from '../install/hook-file.ts'
import { agentsOnMachine, hookFilesOf, readHookFile, writeHookFile } from '../install/hook-files.ts'
import { paint, print, printJson, say, type ExitCode } from '../output.ts'
import { shortPath } from '../short-path.ts'
import { writeAll } from '../stdio.ts'

export interface InstallOptions {
  readonly user?: boolean
  readonly project?: boolean
  readonly dryRun?: boolean
  readonly yes?: boolean
  readonly json?: boolean
}

type Action = 'install' | 'uninstall'

interface Change {
  readonly file: HookFile
  readonly before: HookText
  readonly after: HookText
}

const OUTCOMES: Record<Action, Record<'done' | 'planned' | 'needless', Message>> = {
  install: {
    done: { en: 'installed in', zh: '已安装到' },
    planned: { en: 'would be installed in', zh: '将安装到' },
    needless: { en: 'already installed in', zh: '此前已安装到' },
  },
  uninstall: {
    done: { en: 'removed from', zh: '已移除，位置：' },
    planned: { en: 'would be removed from', zh: '将移除，位置：' },
    needless: { en: 'not installed in', zh: '未安装于' },
  },
}

export function changeHooks(action: Action, named: readonly InstallTarget[], options: InstallOptions): ExitCode {
  const targets = named.length > 0 ? named : agentsOnMachine()
  // Every file is read before any is written, so that one unreadable file stops the whole call.
  const changes = [...new Set(targets)]
    .flatMap((target) => hookFilesOf(target, scopeOf(target, options)))
    .map((file) => plan(action, file))
  if (named.length === 0 && !options.dryRun && !acceptsOffer(changes, options)) return 0

  for (const change of changes) {
    if (!options.dryRun) apply(action, change)
    if (!options.json) print(describe(action, change, options.dryRun))
  }

  if (options.json) printJson({ dryRun: options.dryRun === true, hooks: changes.map(summaryOf) })
  else if (action === 'install' && !options.dryRun) printNotes(changes)
  return 0
}

function acceptsOffer(changes: readonly Change[], options: InstallOptions): boolean {
  const rows = changes
    .filter(({ before, after }) => after !== before)
    .map(({ file }) => [`  ${paint('bold', file.target)}`, shortPath(file.path)])
  if (rows.length === 0 || options.yes) return true
  const heading = say({ en: 'These agents need the hook:', zh: '以下智能体需要安装钩子：' })
  writeAll(options.json ? 2 : 1, `${heading}\n${renderTable(rows)}\n`)
  return confirm({ en: 'Install it for them?', zh: '是否为它们安装？' }, options)
}

/** An agent is set up once for all projects. Git's hooks belong to a repository. */
function scopeOf(target: InstallTarget, { user, project }: InstallOptions): HookScope {
  return user || (!project && target !== 'git') ? 'user' : 'project'
}

function plan(action: Action, file: HookFile): Change {
  try {
    const before = readHookFile(file)
    return { file, before, after: action === 'install' ? file.withHook(before) : before && file.withoutHook(before) }
  } catch (error) {
    const cause = causeOf(error)
    throw new Failure({
      en: `Cannot edit ${file.path}: ${cause.en}. Nothing was changed.`,
      zh: `无法修改 ${file.path}：${cause.zh}。未做任何更改。`,
    })
  }
}

function apply(action: Action, { file, before, after }: Change): void {
  try {
    if (after !== before) writeHookFile(file, after)
    file.register?.(action === 'install')
  } catch (error) {
    throw cannotWrite(file.path, error)
  }
}

function summaryOf({ file: { target, scope, path }, before, after }: Change): object {
  return { target, scope, path, changed: after !== before }
}

function describe(action: Action, { file, before, after }: Change, dryRun = false): string {
  const outcome = after === before ? 'needless' : dryRun ? 'planned' : 'done'
  const mark = outcome === 'done' ? paint('green', '✓') : paint('dim', '·')
  const line = `${mark} ${paint('bold', file.target)} ${say(OUTCOMES[action][outcome])} ${shortPath(file.path)}`
  return outcome === 'planned' ? `${line}\n${differenceOf(before, after)}` : line
}

/** With no lines of context: the settings around a hook often hold keys. */
function differenceOf(before = '', after = ''): string {
  return structuredPatch('', '', before, after, '', '', { context: 0, stripTrailingCr: true })
    .hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith('\\')))
    .map((line) => `  ${paint(line.startsWith('+') ? 'green' : 'red', printable(line))}`)
    .join('\n')
}

function printNotes(changes: readonly Change[]): void {
  const notes = new Set(changes.flatMap(({ file }) => file.notes))
  const obstacles = changes.flatMap(({ file, after }) =>
    whySkipped(file, after!).map((reason) => `${paint('yellow', '!')} ${paint('bold', file.target)}: ${say(reason)}`),
  )
  const next = { en: 'Run gitkeel doctor to try it.', zh: '运行 gitkeel doctor 可检验安装。' }
  print([...obstacles, '', ...[...notes, next].map(say)].join('\n'))
}
