// One defect is one finding, however many lenses report it.
import { atLeast, highest, SEVERITIES } from '../scales.ts'
import { quotesOf, type ReviewFinding } from './finding.ts'

const placesOf = (finding: ReviewFinding) => quotesOf(finding).map(({ file, side, line }) => `${side}:${line}:${file}`)

export const isGraver = (report: ReviewFinding, than: ReviewFinding): boolean =>
  !atLeast(SEVERITIES, than.severity, report.severity)

/** Whether a report is about the finding's line or its cause, or was merged into it before. */
export function isSameDefect(finding: ReviewFinding, report: ReviewFinding): boolean {
  if ([finding, ...(finding.related ?? [])].some(({ fingerprint }) => fingerprint === report.fingerprint)) return true
  // A rule's finding is never voted on, so it cannot take on a severity that nobody has confirmed.
  if (finding.source === 'rule' && isGraver(report, finding)) return false
  return placesOf(finding).some((place) => placesOf(report).includes(place))
}

/** The finding at the worse severity. It keeps the report's words, so that refuting one does not bury the other. */
export function absorb(finding: ReviewFinding, report: ReviewFinding): ReviewFinding {
  const { fingerprint, file, line, kind, message } = report
  const reports = [{ fingerprint, file, line, kind, message }, ...(report.related ?? [])]
  const fresh = reports.filter(
    (entry) => entry.fingerprint !== finding.fingerprint || entry.message !== finding.message,
  )
  const related = new Map([...(finding.related ?? []), ...fresh].map((entry) => [entry.fingerprint, entry]))
  return {
    ...finding,
    severity: highest(SEVERITIES, [finding.severity, report.severity]),
    ...(related.size > 0 && { related: [...related.values()] }),
  }
}
