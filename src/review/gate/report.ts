import type { Snapshot } from '../../repo/snapshot/types.ts'
import { present, type ReviewFinding, type Presented } from '../findings/finding.ts'
import type { Dismissal } from '../ledger/records.ts'
import { LedgerState, type ReviewRun } from '../ledger/state.ts'
import { statusOf, withheldOf } from '../pipeline/view.ts'

export interface Waiver extends Omit<Dismissal, 'finding'> {
  readonly path: string
  /** `null` for a file that was not reviewed. */
  readonly finding: Presented | null
}

export type GateReport = ReturnType<typeof reportOn>

const MAX_APPROVALS = 2

/** A report passes only when nothing speaks against it. */
export function withReasons(report: GateReport, more: readonly string[]): GateReport {
  const reasons = [...report.reasons, ...more]
  return { ...report, reasons, ok: reasons.length === 0, exitCode: reasons.length === 0 ? 0 : 1 }
}

/** A run that was killed has no outcome, and what it carried is still open. */
export const findingsOf = ({ outcome, carried }: ReviewRun): ReviewFinding[] =>
  outcome?.findings ?? carried.map(({ finding }) => finding)

/** A report that lacks only its reasons. `snapshot` is the present code, when the run has seen it. */
export function reportOn(state: LedgerState, run?: ReviewRun, elsewhere: ReviewFinding[] = [], snapshot?: Snapshot) {
  const outcome = run?.outcome ?? null
  const { unverified = [], unreviewed = [], skipped = [], dropped = {}, risk } = outcome ?? {}
  const findings = run ? [...findingsOf(run), ...elsewhere] : []
  const isCurrent = run !== undefined && snapshot !== undefined
  const isOpen = (finding: ReviewFinding) => !state.dismissalOf(finding)
  const waivers: Waiver[] = [
    ...[...findings, ...unverified].flatMap((finding) => {
      const dismissal = state.dismissalOf(finding)
      return dismissal ? [{ ...dismissal, path: finding.file, finding: present(finding) }] : []
    }),
    ...unreviewed.flatMap(({ fingerprint, path }) => {
      const dismissal = state.dismissals.get(fingerprint)
      return dismissal ? [{ ...dismissal, path, finding: null }] : []
    }),
  ]
  const unwaived = unreviewed.filter(({ fingerprint }) => !state.dismissals.has(fingerprint))
  return {
    ok: false,
    exitCode: 1 as 0 | 1,
    reasons: [] as string[],
    /** What the user can do about the reasons. */
    next: [] as string[],
    runId: run?.runId ?? null,
    reviewed: run ? reviewedBy(run, snapshot) : null,
    /** False when part of the change was not examined, so that no finding does not mean no defect. */
    complete: isCurrent && statusOf(run) === 'complete' && unwaived.length === 0,
    /** The workers have read all that can be read of the present code. */
    finished: isCurrent && run.independent && outcome?.stage === 'done',
    summary: outcome?.needsHuman ? '' : (outcome?.summary ?? ''),
    open: findings.filter(isOpen).map(present),
    unverified: unverified.filter(isOpen).map(present),
    unreviewed: unwaived,
    fixed:
      outcome?.fixed
        .flatMap((fingerprint) => state.findings.get(fingerprint) ?? [])
        .map(({ finding }) => present(finding)) ?? [],
    preExisting: outcome?.preExisting.map(present) ?? [],
    /** Claims of a late round about lines that earlier rounds had passed. */
    late: outcome?.late.map(present) ?? [],
    /** Secret files, which no worker saw. */
    withheld: withheldOf(outcome),
    /** Files in which a credential was masked. */
    masked: outcome?.masked ?? [],
    /** Files that no worker read, by a rule. They do not block. */
    skipped,
    waivers,
    /** Claims that never came to a vote, since they are below the floor or past the number of nits. */
    dropped,
    requiredHumanApprovals: risk?.approvals ?? MAX_APPROVALS,
  }
}

export const NO_EVIDENCE = reportOn(new LedgerState())

/** What the verdict is about. */
function reviewedBy({ kind, base, head, paths, outcome }: ReviewRun, snapshot: Snapshot | undefined) {
  const only = paths && { paths }
  if (snapshot) return { kind: snapshot.scope, base, head: snapshot.head, files: snapshot.files.length, ...only }
  return outcome && { kind, base, head, files: outcome.files, ...only }
}
