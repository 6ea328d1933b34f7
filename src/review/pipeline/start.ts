import { randomUUID } from 'node:crypto'
import type { Target } from '../../repo/snapshot/types.ts'
import { Failure } from '../../text/failure.ts'
import { carryFindings } from '../findings/carry.ts'
import { prune, storeSnapshot } from '../ledger/copies.ts'
import type { RunStart } from '../ledger/records.ts'
import { depthOf, type LedgerState, type Run } from '../ledger/state.ts'
import { planReview, type Plan } from '../plan/plan.ts'
import { recapture } from '../project.ts'
import { atLeast, DEPTHS } from '../scales.ts'
import type { Session } from '../session.ts'

/** The rounds in a row that ended with findings. Once none of those is open, the count starts again. */
export function roundsBefore(state: LedgerState, series: string): number {
  const last = state.series.get(series)?.lastRound
  const open = new Set(state.open().map(({ finding }) => finding.fingerprint))
  return last?.outcome?.findings.some(({ fingerprint }) => open.has(fingerprint)) ? last.round : 0
}

/** The run that answers this plan already, or will once it is resumed. */
function runFor(state: LedgerState, plan: Plan, independent: boolean): Run | undefined {
  const run = state.latestFor(plan.revision.snapshot.id, independent)
  if (!run || run.cancelled || !atLeast(DEPTHS, depthOf(run), plan.mode)) return undefined
  return run.outcome?.status === 'complete' && run.planId !== plan.id ? undefined : run
}

/** Finds the run for a plan, or records a new one. Two sessions that ask at once get the same run. */
export async function obtainRun(session: Session, plan: Plan, target: Target, independent: boolean): Promise<Run> {
  const { ledger } = session.project
  const known = runFor(ledger.read(), plan, independent)
  if (known) return known
  const data = await prepare(session, plan, target, independent)
  const state = ledger.append((now) => (runFor(now, plan, independent) ? undefined : { type: 'run-started', data }))
  prune(ledger)
  return runFor(state, plan, independent)!
}

async function prepare(session: Session, plan: Plan, target: Target, independent: boolean): Promise<RunStart> {
  const { project, settings } = session
  const { snapshot } = plan.revision
  const series = project.checkout.line
  const state = project.ledger.read()
  const round = roundsBefore(state, series) + 1
  if (round > settings.roundCap && independent && snapshot.files.length > 0) {
    await session.confirm({
      en: `${round - 1} rounds of review on ${series} have ended with open findings. Run another round?`,
      zh: `${series} 已连续 ${round - 1} 轮审查仍有未解决的问题。是否再审一轮？`,
    })
  }

  // Only code that the last round saw as a change, through the same lenses, can be taken as read.
  const last = state.series.get(series)?.lastRound
  const sawTheSame = last?.base === snapshot.base && atLeast(DEPTHS, depthOf(last), plan.mode)
  // Abandoning a run does not undo a worker's rating.
  const wasRatedHigh = state.latestFor(snapshot.id, true)?.outcome?.risk.tier === 'high'
  return {
    runId: randomUUID(),
    targetId: snapshot.id,
    planId: plan.id,
    series,
    kind: snapshot.scope,
    base: snapshot.base,
    head: snapshot.head,
    includeUntracked: target.includeUntracked !== false,
    mode: wasRatedHigh ? 'deep' : plan.mode,
    independent,
    round,
    manifestId: storeSnapshot(project.ledger.texts, snapshot, plan.skipped),
    renames: snapshot.files
      .filter(({ status }) => status === 'renamed')
      .map((file) => ({ from: file.oldPath, to: file.path })),
    ...(await carryFindings(session, state, plan.revision, target)),
    editedSince: round > settings.diffOnlyAfterRound && sawTheSame ? last.runId : null,
  }
}

export interface RunRef {
  readonly runId: string
  readonly targetId: string
}

export function referredRun({ project }: Pick<Session, 'project'>, { runId, targetId }: RunRef): Run {
  const run = project.ledger.read().runOf(runId)
  if (run.targetId !== targetId) {
    throw new Failure({
      en: `Run ${runId} reviewed target ${run.targetId}, not ${targetId}.`,
      zh: `审查 ${runId} 的对象是 ${run.targetId}，不是 ${targetId}。`,
    })
  }
  return run
}

/** The plan of a run, or nothing when the code is no longer what it saw. */
export async function replan(session: Session, run: Run): Promise<Plan | undefined> {
  const snapshot = await recapture(session.project, run)
  return snapshot && planReview(session, snapshot, run.mode)
}
