import type { Snapshot } from '../../repo/snapshot/types.ts'
import { present, type ReviewFinding, type Presented } from '../findings/finding.ts'
import type { Dismissal, RunOutcome, Unreviewed } from '../ledger/records.ts'
import type { LedgerState, ReviewRun } from '../ledger/state.ts'
import { statusOf, withheldOf } from '../pipeline/view.ts'

export interface Waiver extends Omit<Dismissal, 'finding'> {
  readonly path: string
  /** `null` for a file that was not reviewed. */
  readonly finding: Presented | null
}

export interface GateReport {
  readonly ok: boolean
  readonly exitCode: 0 | 1
  readonly reasons: readonly string[]
  /** What the user can do about the reasons. */
  readonly next: readonly string[]
  readonly runId: string | null
  /** What the verdict is about. */
  readonly reviewed: (Pick<ReviewRun, 'kind' | 'base' | 'head' | 'paths'> & { readonly files: number }) | null
  /** False when part of the change was not examined, so that no finding does not mean no defect. */
  readonly complete: boolean
  /** The workers have read all that can be read of the present code. */
  readonly finished: boolean
  readonly summary: string
  readonly open: readonly Presented[]
  readonly unverified: readonly Presented[]
  readonly unreviewed: readonly Unreviewed[]
  readonly fixed: readonly Presented[]
  readonly preExisting: readonly Presented[]
  /** Claims of a late round about lines that earlier rounds had passed. */
  readonly late: readonly Presented[]
  /** Secret files, which no worker saw. */
  readonly withheld: readonly string[]
  /** Files in which a credential was masked. */
  readonly masked: readonly string[]
  /** Files that no worker read, by a rule. They do not block. */
  readonly skipped: RunOutcome['skipped']
  readonly waivers: readonly Waiver[]
  /** Claims that never came to a vote, since they are below the floor or past the number of nits. */
  readonly dropped: Readonly<Record<string, number>>
  readonly requiredHumanApprovals: number
}

const MAX_APPROVALS = 2

export const NO_EVIDENCE: GateReport = {
  ok: false,
  exitCode: 1,
  reasons: [],
  next: [],
  runId: null,
  reviewed: null,
  complete: false,
  finished: false,
  summary: '',
  open: [],
  unverified: [],
  unreviewed: [],
  fixed: [],
  preExisting: [],
  late: [],
  withheld: [],
  masked: [],
  skipped: [],
  waivers: [],
  dropped: {},
  requiredHumanApprovals: MAX_APPROVALS,
}

/** A report passes only when nothing speaks against it. */
export function withReasons(report: GateReport, more: readonly string[]): GateReport {
  const reasons = [...report.reasons, ...more]
  return { ...report, reasons, ok: reasons.length === 0, exitCode: reasons.length === 0 ? 0 : 1 }
}

/** A run that was killed has no outcome, and what it carried is still open. */
export const findingsOf = ({ outcome, carried }: ReviewRun): ReviewFinding[] =>
  outcome?.findings ?? carried.map(({ finding }) => finding)

/** `snapshot` is the present code, when the run has seen it. */
export function reportOn(
  state: LedgerState,
  run: ReviewRun,
  elsewhere: readonly ReviewFinding[],
  snapshot: Snapshot | undefined,
): GateReport {
  const { outcome, paths } = run
  const { unverified = [], unreviewed = [], skipped = [], dropped = {}, risk } = outcome ?? {}
  const findings = [...findingsOf(run), ...elsewhere]
  const files = snapshot?.files.length ?? outcome?.files
  const [kind, head] = snapshot ? [snapshot.scope, snapshot.head] : [run.kind, run.head]
  const isOpen = (finding: ReviewFinding) => !state.dismissalOf(finding)
  const waivers = [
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
    ...NO_EVIDENCE,
    runId: run.runId,
    reviewed: files === undefined ? null : { kind, base: run.base, head, files, ...(paths && { paths }) },
    complete: snapshot !== undefined && statusOf(run) === 'complete' && unwaived.length === 0,
    finished: snapshot !== undefined && run.independent && outcome?.stage === 'done',
    summary: outcome?.needsHuman ? '' : (outcome?.summary ?? ''),
    open: findings.filter(isOpen).map(present),
    unverified: unverified.filter(isOpen).map(present),
    unreviewed: unwaived,
    fixed:
      outcome?.fixed
        .flatMap((fingerprint) => state.findings.get(fingerprint) ?? [])
        .map(({ finding }) => present(finding)) ?? [],
    preExisting: outcome?.preExisting.map(present) ?? [],
    late: outcome?.late.map(present) ?? [],
    withheld: withheldOf(outcome),
    masked: outcome?.masked ?? [],
    skipped,
    waivers,
    dropped,
    requiredHumanApprovals: risk?.approvals ?? MAX_APPROVALS,
  }
}
