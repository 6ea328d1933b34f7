import type { Diagnostic, DiagnosticLevel } from '../../report/diagnostic.ts'
import { plain, printable } from '../../report/paint.ts'
import { renderSarif } from '../../report/sarif.ts'
import { paragraph, renderText, type TextOptions } from '../../report/text.ts'
import type { Locale, Message } from '../../text/message.ts'
import { collapse } from '../findings/identity.ts'
import type { Presented } from '../findings/finding.ts'
import type { Severity } from '../scales.ts'
import { asidesOf, remarksOn, scopeOf } from './remarks.ts'
import type { GateReport, Waiver } from './report.ts'
import { VERDICTS } from './verdict.ts'

const LEVELS: Readonly<Record<Severity, DiagnosticLevel>> = { blocker: 'error', important: 'warning', nit: 'note' }

const UNVERIFIED: Message = { en: 'Unverified: ', zh: '未经核实：' }
const REMOVED: Message = { en: 'The change removes this line.', zh: '此行已被改动删除。' }
const ALSO: Message = { en: 'Also reported at ', zh: '另见 ' }

const UNREVIEWED: Readonly<Record<string, Message>> = {
  binary: { en: 'it is binary', zh: '它是二进制文件' },
  submodule: { en: 'it is a submodule', zh: '它是子模块' },
  secret: { en: 'it was a file of secrets under its old name', zh: '它在改名之前是机密文件' },
  unreadable: { en: 'it cannot be read', zh: '无法读取' },
  'too-large': { en: 'the file, or a line of it, is too large', zh: '文件或其中某一行过大' },
  maxDiffBytes: { en: 'the change is past maxDiffBytes', zh: '改动超出了 maxDiffBytes' },
  'no-answer': { en: 'a worker has yet to read it', zh: '还有子智能体没有读过它' },
}

function notReviewed(reason: string | undefined): Message {
  const why = UNREVIEWED[reason ?? '']
  return why ? { en: `Not reviewed: ${why.en}.`, zh: `未审查：${why.zh}。` } : { en: 'Not reviewed.', zh: '未审查。' }
}

const justificationOf = ({ disposition, by, note }: Waiver): Message => ({
  en: `${disposition}, by the ${by}: ${note}`,
  zh: `${disposition}，由${by === 'user' ? '用户' : '智能体'}决定：${note}`,
})

function diagnosticOf(finding: Presented, locale: Locale, prefix = ''): Diagnostic {
  const { kind, severity, message, evidence, file, line, side, anchor, suggestion, fingerprint, related = [] } = finding
  const others = related
    .filter((other) => other.message !== message || other.line !== line || other.file !== file)
    .map((other) => `${ALSO[locale]}${other.file}:${other.line} [${other.kind}]: ${other.message}`)
  return {
    rule: kind,
    level: LEVELS[severity],
    message: [prefix + message, evidence, side === 'before' && REMOVED[locale], ...others].filter(Boolean).join('\n'),
    path: file,
    start: { line, column: 1 },
    sourceLine: anchor.split('\n')[0],
    fix: suggestion?.text,
    fixLines: suggestion && { first: suggestion.startLine, last: suggestion.endLine },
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

export function diagnosticsOf({ open, unverified, unreviewed, waivers }: GateReport, locale: Locale): Diagnostic[] {
  // The reasons already say that the run is unfinished. A line for each of its files would bury them.
  const unreadable = unreviewed.filter(({ reason }) => reason !== 'no-answer')
  return [
    ...open.map((finding) => diagnosticOf(finding, locale)),
    ...unverified.map((finding) => diagnosticOf(finding, locale, UNVERIFIED[locale])),
    ...unreadable.map((file) => unreviewedFile(file, locale)),
    ...waivers.map((waiver) => ({
      ...(waiver.finding ? diagnosticOf(waiver.finding, locale) : unreviewedFile(waiver, locale)),
      waiver: justificationOf(waiver)[locale],
    })),
  ]
}

/** A file that cannot be reviewed is a result like any other. Only a run that did not get through the rest has failed. */
export const gateAsSarif = (report: GateReport): string =>
  renderSarif({ tool: 'dsh-review-gate', diagnostics: diagnosticsOf(report, 'en'), complete: report.finished })

export function gateAsText(report: GateReport, options: TextOptions): string {
  const { locale, paint = plain, columns } = options
  const { ok, reasons, reviewed, summary, next } = report
  const verdict = [
    paint(['bold', ok ? 'green' : 'red'], VERDICTS[ok ? 'passed' : 'blocked'][locale]),
    ...reasons.map((reason) => `- ${printable(reason)}`),
    ...(reviewed ? [printable(scopeOf(reviewed)[locale])] : []),
  ]
  const findings = diagnosticsOf(report, locale).map(
    (diagnostic) => `${renderText([diagnostic], options)}\n  ${paint('dim', `id: ${diagnostic.fingerprint}`)}`,
  )
  const asides = asidesOf(report).map(([heading, group]) => {
    const rows = group.map(({ file, line, severity, message }) => `${file}:${line} (${severity}) ${collapse(message)}`)
    return `${paint('bold', heading[locale])}\n${paragraph(rows.join('\n'), columns)}`
  })
  const remarks = remarksOn(report).map((remark) => remark[locale])
  return [
    verdict.join('\n'),
    printable(summary),
    ...findings,
    ...asides,
    printable(remarks.join('\n')),
    next.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}
