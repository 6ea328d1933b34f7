import type { Locale, Message } from '../../text/message.ts'
import { present, type ReviewFinding } from '../findings/finding.ts'
import { isHeld } from '../ledger/lease.ts'
import type { RunOutcome } from '../ledger/records.ts'
import { depthOf, type LedgerState, type ReviewRun } from '../ledger/state.ts'
import type { Session } from '../session.ts'

export type RunStatus = RunOutcome['status'] | 'running'

export function statusOf(run: ReviewRun): RunStatus {
  if (run.cancelled) return 'cancelled'
  if (isHeld(run.lease)) return 'running'
  // A lease that nobody holds is what a crash leaves.
  return run.lease ? 'incomplete' : (run.outcome?.status ?? 'pending')
}

/** The secret files that no worker saw. */
export const withheldOf = (outcome: Pick<RunOutcome, 'skipped'> | null): string[] =>
  outcome?.skipped.filter(({ rule }) => rule === 'secret').map(({ path }) => path) ?? []

export type RunView = ReturnType<typeof viewOf>

function viewOf(state: LedgerState, run: ReviewRun, maxFindings: number, locale: Locale) {
  const { runId, targetId, head, independent, round, calls, outcome } = run
  const isOpen = (finding: ReviewFinding) => !state.dismissalOf(finding)
  const findings = outcome?.findings ?? []
  const open = findings.filter(isOpen)
  const shown = (list: readonly ReviewFinding[] = []) => list.slice(0, maxFindings).map(present)
  return {
    runId,
    targetId,
    head,
    mode: depthOf(run),
    status: statusOf(run),
    stage: outcome?.stage ?? 'find',
    independent,
    round,
    calls,
    errors: outcome?.errors ?? [],
    risk: outcome?.risk ?? null,
    postable: shown(open),
    rejected: outcome?.rejected ?? 0,
    unverified: shown(outcome?.unverified.filter(isOpen)),
    incremental: { carried: run.carried.length, reusedAnswers: run.reused, onlyEditedLines: run.editedSince !== null },
    summary: outcome?.files === 0 ? NOTHING_TO_REVIEW[locale] : (outcome?.summary ?? ''),
    missingOutputs: outcome?.missingOutputs ?? [],
    tasks: [] as { taskId: string; prompt: string }[],
    moreOpen: Math.max(0, open.length - maxFindings),
    waived: findings.length - open.length,
    fixed: outcome?.fixed ?? [],
    preExisting: shown(outcome?.preExisting),
    late: shown(outcome?.late),
    withheld: withheldOf(outcome),
    masked: outcome?.masked ?? [],
    dropped: outcome?.dropped ?? {},
    unreviewed: outcome?.unreviewed.filter(({ fingerprint }) => !state.dismissals.has(fingerprint)) ?? [],
    needsHuman: outcome?.needsHuman ?? false,
    notes: [] as string[],
  }
}

export const NOTHING_TO_REVIEW: Message = {
  en: 'There is no change in this scope. To review earlier commits, give a base.',
  zh: '此范围内没有改动。要审查更早的提交，请给出 base。',
}

/** The run as the ledger has it now. */
export function presentView({ project, settings, locale }: Session, { runId }: ReviewRun): RunView {
  const state = project.ledger.read()
  return viewOf(state, state.runOf(runId), settings.maxFindings, locale)
}

const OUTDATED: Message = {
  en: 'The code has changed since this run. Start a new one.',
  zh: '代码在此次审查之后已有改动。请重新审查。',
}

export const staleView = (session: Session, run: ReviewRun): RunView => ({
  ...presentView(session, run),
  status: 'stale',
  errors: [OUTDATED[session.locale]],
})
