// What a report says besides its verdict and its findings, for any format.
import type { Message } from '../../text/message.ts'
import type { Presented } from '../findings/finding.ts'
import { NOTHING_TO_REVIEW } from '../pipeline/view.ts'
import { rankBy } from '../statistics.ts'
import type { GateReport } from './report.ts'

const MAX_NAMES = 10

export function scopeOf({ kind, base, head, files, paths }: NonNullable<GateReport['reviewed']>): Message {
  const since = base?.slice(0, 7)
  const commits = since
    ? { en: `the commits since ${since}`, zh: `${since} 之后的提交` }
    : { en: 'all commits', zh: '全部提交' }
  const edits =
    base === head
      ? { en: 'the uncommitted edits, and no commit', zh: '未提交的改动，不含任何提交' }
      : { en: `${commits.en} and any uncommitted edits`, zh: `${commits.zh}及未提交的改动` }
  const staged = { en: 'the staged edits, and no commit', zh: '已暂存的改动，不含任何提交' }
  const scope = { worktree: edits, staged, commit: commits }[kind]
  const only = paths && namesOf(paths)
  return {
    en: `Scope: ${scope.en}${only ? `, only in ${only}` : ''}. Changed files: ${files}.`,
    zh: `范围：${scope.zh}${only ? `，仅限 ${only}` : ''}。改动的文件：${files} 个。`,
  }
}

const namesOf = (paths: readonly string[]): string =>
  [...paths.slice(0, MAX_NAMES), ...(paths.length > MAX_NAMES ? [`+${paths.length - MAX_NAMES}`] : [])].join(', ')

/** The findings that do not block, under their headings. */
export function asidesOf({ fixed, preExisting, late }: GateReport): [Message, readonly Presented[]][] {
  const groups: [Message, readonly Presented[]][] = [
    [{ en: 'Fixed since the last review:', zh: '上次审查之后已修复：' }, fixed],
    [{ en: 'Pre-existing defects, which do not block:', zh: '改动之前已有的缺陷，不影响通过：' }, preExisting],
    [
      { en: 'Unchecked claims on lines that earlier rounds passed:', zh: '针对前几轮已通过代码的意见，未经核实：' },
      late,
    ],
  ]
  return groups.filter(([, findings]) => findings.length > 0)
}

export function remarksOn(report: GateReport): Message[] {
  const { ok, reviewed, withheld, masked, requiredHumanApprovals: approvals } = report
  const others = report.skipped.filter(({ rule }) => rule !== 'secret')
  const skipped = rankBy(others, ({ rule }) => rule).map(([rule, { length }]) => `${rule} ${length}`)
  const dropped = Object.entries(report.dropped).map(([cause, count]) => `${cause} ${count}`)
  const listed = (items: readonly string[], en: string, zh: string): Message[] =>
    items.length === 0 ? [] : [{ en: `${en}: ${namesOf(items)}`, zh: `${zh}：${namesOf(items)}` }]
  return [
    ...(reviewed?.files === 0 ? [NOTHING_TO_REVIEW] : []),
    ...listed(withheld, 'Secret files withheld from the model', '未发给模型的机密文件'),
    ...listed(masked, 'Credentials masked in', '已遮盖其中凭据的文件'),
    ...listed(skipped, 'Files skipped by rule', '按规则跳过的文件'),
    ...listed(dropped, 'Claims dropped before the vote', '投票前丢弃的意见'),
    ...listed(
      ok && approvals > 0 && reviewed?.files ? [`${approvals}`] : [],
      'Human approvals that its risk calls for',
      '按其风险需要的人工批准数',
    ),
  ]
}
