import type { Diagnostic, Level } from '../../report/diagnostic.ts'
import { printable } from '../../report/paint.ts'
import { renderSarif } from '../../report/sarif.ts'
import { renderText, type TextOptions } from '../../report/text.ts'
import type { Locale, Message } from '../../text/message.ts'
import type { Presented } from '../findings/finding.ts'
import type { Severity } from '../scales.ts'
import { rankBy } from '../statistics.ts'
import type { GateReport, Waiver } from './report.ts'

const LEVELS: Readonly<Record<Severity, Level>> = { blocker: 'error', important: 'warning', nit: 'note' }

const PASSED: Message = { en: 'Review gate: passed.', zh: '审查门禁：通过。' }
const BLOCKED: Message = { en: 'Review gate: blocked.', zh: '审查门禁：未通过。' }
const DROPPED: Message = { en: 'Claims dropped before the vote: ', zh: '投票前丢弃的意见：' }
const SKIPPED: Message = { en: 'Files skipped by rule: ', zh: '按规则跳过的文件：' }
const UNVERIFIED: Message = { en: 'Unverified: ', zh: '未经核实：' }
const REMOVED: Message = { en: 'The change removes this line.', zh: '此行已被改动删除。' }

const notReviewed = (reason: string | undefined): Message =>
  reason ? { en: `Not reviewed: ${reason}.`, zh: `未审查：${reason}。` } : { en: 'Not reviewed.', zh: '未审查。' }

const justificationOf = ({ disposition, by, note }: Waiver): Message => ({
  en: `${disposition}, by the ${by}: ${note}`,
  zh: `${disposition}，由${by === 'user' ? '用户' : '智能体'}决定：${note}`,
})

function scopeOf({ kind, base, files }: NonNullable<GateReport['reviewed']>): Message {
  const since = base?.slice(0, 7)
  const scope = {
    worktree: { en: 'the uncommitted edits', zh: '未提交的改动' },
    staged: { en: 'the staged edits', zh: '已暂存的改动' },
    commit: { en: `the commits since ${since}`, zh: `${since} 之后的提交` },
  }[kind]
  return { en: `Scope: ${scope.en}. Changed files: ${files}.`, zh: `范围：${scope.zh}。改动的文件：${files} 个。` }
}

function diagnosticOf(finding: Presented, locale: Locale, prefix = ''): Diagnostic {
  const { kind, severity, message, evidence, file, line, side, anchor, suggestion, fingerprint } = finding
  const notes = [prefix + message, evidence, side === 'before' && REMOVED[locale]]
  return {
    rule: kind,
    level: LEVELS[severity],
    message: notes.filter(Boolean).join('\n'),
    path: file,
    start: { line, column: 1 },
    sourceLine: anchor,
    fix: suggestion?.text,
    fingerprint,
  }
}

function unreviewedFile(
  { path, fingerprint, reason }: Pick<Waiver, 'path' | 'fingerprint'> & { reason?: string },
  locale: Locale,
): Diagnostic {
  const message = notReviewed(reason)[locale]
  return { rule: 'unreviewed', level: 'warning', message, path, start: { line: 1, column: 1 }, fingerprint }
}

function diagnosticsOf({ open, unverified, unreviewed, waivers }: GateReport, locale: Locale): Diagnostic[] {
  return [
    ...open.map((finding) => diagnosticOf(finding, locale)),
    ...unverified.map((finding) => diagnosticOf(finding, locale, UNVERIFIED[locale])),
    ...unreviewed.map((file) => unreviewedFile(file, locale)),
    ...waivers.map((waiver) => ({
      ...(waiver.finding ? diagnosticOf(waiver.finding, locale) : unreviewedFile(waiver, locale)),
      waiver: justificationOf(waiver)[locale],
    })),
  ]
}

export const gateAsSarif = (report: GateReport): string =>
  renderSarif({ tool: 'dsh-review-gate', diagnostics: diagnosticsOf(report, 'en'), complete: report.complete })

export function gateAsText(report: GateReport, options: TextOptions): string {
  const { locale } = options
  const { reviewed } = report
  const dropped = Object.entries(report.dropped).map(([cause, count]) => `${cause} ${count}`)
  const skipped = rankBy(report.skipped, ({ rule }) => rule).map(([rule, { length }]) => `${printable(rule)} ${length}`)
  const verdict = [
    (report.ok ? PASSED : BLOCKED)[locale],
    ...report.reasons.map((reason) => `- ${printable(reason)}`),
    reviewed && scopeOf(reviewed)[locale],
    skipped.length > 0 && SKIPPED[locale] + skipped.join(', '),
    dropped.length > 0 && DROPPED[locale] + dropped.join(', '),
  ].filter(Boolean)
  return [renderText(diagnosticsOf(report, locale), options), verdict.join('\n')].filter(Boolean).join('\n\n')
}
