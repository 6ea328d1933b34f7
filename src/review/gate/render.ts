import type { Diagnostic, Level } from '../../report/diagnostic.ts'
import { printable } from '../../report/paint.ts'
import { renderSarif } from '../../report/sarif.ts'
import { renderText, type TextOptions } from '../../report/text.ts'
import type { Message } from '../../text/message.ts'
import type { Presented } from '../findings/finding.ts'
import type { Severity } from '../scales.ts'
import type { GateReport } from './report.ts'

const LEVELS: Readonly<Record<Severity, Level>> = { blocker: 'error', important: 'warning', nit: 'note' }

const PASSED: Message = { en: 'Review gate: passed.', zh: '审查门禁：通过。' }
const BLOCKED: Message = { en: 'Review gate: blocked.', zh: '审查门禁：未通过。' }
const DROPPED: Message = { en: 'Claims dropped before the vote: ', zh: '投票前丢弃的意见：' }

const scopeOf = ({ kind, files }: NonNullable<GateReport['reviewed']>): Message => ({
  en: `Scope: ${kind}. Changed files: ${files}.`,
  zh: `范围：${kind}。改动的文件：${files} 个。`,
})

function diagnosticOf(finding: Presented, prefix = ''): Diagnostic {
  const { kind, severity, message, evidence, file, line, side, anchor, suggestion, fingerprint } = finding
  const notes = [prefix + message, evidence, side === 'before' && 'The change removes this line.']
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

function unreviewedFile(path: string, fingerprint: string, message: string): Diagnostic {
  return { rule: 'unreviewed', level: 'warning', message, path, start: { line: 1, column: 1 }, fingerprint }
}

function diagnosticsOf({ open, unverified, unreviewed, waivers }: GateReport): Diagnostic[] {
  return [
    ...open.map((finding) => diagnosticOf(finding)),
    ...unverified.map((finding) => diagnosticOf(finding, 'Unverified: ')),
    ...unreviewed.map(({ path, fingerprint, reason }) => unreviewedFile(path, fingerprint, `Not reviewed: ${reason}.`)),
    ...waivers.map(({ finding, path, fingerprint, disposition, by, note }) => ({
      ...(finding ? diagnosticOf(finding) : unreviewedFile(path, fingerprint, 'Not reviewed.')),
      waiver: `${disposition}, by the ${by}: ${note}`,
    })),
  ]
}

export const gateAsSarif = (report: GateReport): string =>
  renderSarif({ tool: 'dsh-review-gate', diagnostics: diagnosticsOf(report), complete: report.complete })

export function gateAsText(report: GateReport, options: TextOptions): string {
  const { locale } = options
  const { reviewed } = report
  const dropped = Object.entries(report.dropped).map(([cause, count]) => `${cause} ${count}`)
  const verdict = [
    (report.ok ? PASSED : BLOCKED)[locale],
    ...report.reasons.map((reason) => `- ${printable(reason)}`),
    reviewed && scopeOf(reviewed)[locale],
    dropped.length > 0 && DROPPED[locale] + dropped.join(', '),
  ].filter(Boolean)
  return [renderText(diagnosticsOf(report), options), verdict.join('\n')].filter(Boolean).join('\n\n')
}
