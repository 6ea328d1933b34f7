import { present, type Finding, type Presented } from '../findings/finding.ts'
import type { Dismissal, Outcome, Unreviewed } from '../ledger/records.ts'
import type { LedgerState, Run } from '../ledger/state.ts'
import { statusOf } from '../pipeline/view.ts'

export interface Waiver extends Omit<Dismissal, 'finding'> {
  readonly path: string
  /** `null` for a file that was not reviewed. */
  readonly finding: Presented | null
}

export interface GateReport {
  readonly ok: boolean
  readonly exitCode: 0 | 1
  readonly reasons: readonly string[]
  readonly runId: string | null
  /** What the verdict is about. A pass for the work tree says nothing of the commits before it. */
  readonly reviewed: (Pick<Run, 'kind' | 'base' | 'head'> & { readonly files: number }) | null
  /** False when part of the change was not examined, so that no finding does not mean no defect. */
  readonly complete: boolean
  readonly open: readonly Presented[]
  readonly unverified: readonly Presented[]
  readonly unreviewed: readonly Unreviewed[]
  /** Files that no worker read, by a rule. They do not block. */
  readonly skipped: Outcome['skipped']
  readonly waivers: readonly Waiver[]
  /** Claims that never came to a vote, such as those with a quote that is not in the code. */
  readonly dropped: Readonly<Record<string, number>>
  readonly requiredHumanApprovals: number
}

const MAX_APPROVALS = 2

export const NO_EVIDENCE: GateReport = {
  ok: false,
  exitCode: 1,
  reasons: [],
  runId: null,
  reviewed: null,
  complete: false,
  open: [],
  unverified: [],
  unreviewed: [],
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

export function reportOn(state: LedgerState, run: Run, findings: readonly Finding[], isCurrent: boolean): GateReport {
  const { unverified = [], unreviewed = [], skipped = [], dropped = {}, files = 0, risk } = run.outcome ?? {}
  const isOpen = (finding: Finding) => !state.dismissalOf(finding)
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
    reviewed: { kind: run.kind, base: run.base, head: run.head, files },
    complete: isCurrent && statusOf(run) === 'complete' && unwaived.length === 0,
    open: findings.filter(isOpen).map(present),
    unverified: unverified.filter(isOpen).map(present),
    unreviewed: unwaived,
    skipped,
    waivers,
    dropped,
    requiredHumanApprovals: risk?.approvals ?? MAX_APPROVALS,
  }
}
