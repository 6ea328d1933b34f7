import { present, type Presented } from '../findings/finding.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { findingsOf } from './report.ts'

/**
 * What stands against a commit, by the latest review that ended at it: the findings, confirmed or not, that nobody has
 * dismissed. It runs no git.
 */
export function openFindingsOf(ledger: Ledger, commit: string): Presented[] {
  const state = ledger.read()
  const runs = [...state.runs.values()].filter((run) => run.head === commit && run.independent && !run.cancelled)
  // A fix that a later run saw on disk is not in the commit, so each run of the commit keeps its say.
  const findings = runs.flatMap((run) => [
    ...findingsOf(run),
    ...(run === runs.at(-1) ? (run.outcome?.unverified ?? []) : []),
  ])
  const open = findings.filter((finding) => !state.dismissalOf(finding))
  return [...new Map(open.map((finding) => [finding.fingerprint, present(finding)])).values()]
}
