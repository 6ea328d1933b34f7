import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { ChangeTarget } from '../../repo/snapshot/types.ts'
import { Failure } from '../../text/failure.ts'
import { carryFindings, unsettledClaims } from '../findings/carry.ts'
import { prune, storeSnapshot } from '../ledger/copies.ts'
import { depthOf, newRun, type LedgerState, type ReviewRun } from '../ledger/state.ts'
import { planReview, type ReviewPlan } from '../plan/plan.ts'
import { recapture } from '../project.ts'
import { atLeast, DEPTHS } from '../scales.ts'
import type { Session } from '../session.ts'

/** The rounds in a row that ended with findings. Once none of those is open, the count starts again. */
export function roundsBefore(state: LedgerState, branch: string): number {
  const last = state.series.get(branch)?.lastRound
  const open = new Set(state.open().map(({ finding }) => finding.fingerprint))
  return last?.outcome?.findings.some(({ fingerprint }) => open.has(fingerprint)) ? last.round : 0
}

/** The run that answers this plan already, or will once it is resumed. */
function runFor(state: LedgerState, plan: ReviewPlan, independent: boolean): ReviewRun | undefined {
  const run = state.latestFor(plan.revision.snapshot, plan.paths, independent)
  if (!run || run.cancelled || !atLeast(DEPTHS, depthOf(run), plan.mode)) return undefined
  return run.outcome?.status === 'complete' && run.planId !== plan.id ? undefined : run
}

/** The recorded run for a plan, or else a new one that the ledger does not know yet. It writes nothing. */
export async function draftRun(
  session: Session,
  plan: ReviewPlan,
  target: ChangeTarget,
  independent: boolean,
): Promise<ReviewRun> {
  const { project, settings } = session
  const { snapshot } = plan.revision
  const { branch } = project.checkout
  const state = project.ledger.read()
  const known = runFor(state, plan, independent)
  if (known) return known

  const round = roundsBefore(state, branch) + 1
  // Only code that the last round saw as a change, through the same lenses, can be taken as read.
  const last = state.series.get(branch)?.lastRound
  const sawTheSame =
    last?.base === snapshot.base &&
    isDeepStrictEqual(last.paths, plan.paths) &&
    atLeast(DEPTHS, depthOf(last), plan.mode)
  // Abandoning a run does not undo a worker's rating.
  const wasRatedHigh = state.latestFor(snapshot, plan.paths, true)?.outcome?.risk.tier === 'high'
  return newRun({
    runId: randomUUID(),
    targetId: snapshot.id,
    planId: plan.id,
    series: branch,
    kind: snapshot.scope,
    base: snapshot.base,
    head: snapshot.head,
    includeUntracked: target.includeUntracked !== false,
    paths: plan.paths,
    mode: wasRatedHigh ? 'deep' : plan.mode,
    independent,
    round,
    manifestId: '',
    renames: snapshot.files
      .filter(({ status }) => status === 'renamed')
      .map((file) => ({ from: file.oldPath, to: file.path })),
    ...(await carryFindings(session, state, plan.revision, target)),
    unsettled: await unsettledClaims(state, plan.revision, branch),
    editedSince: round > settings.diffOnlyAfterRound && sawTheSame ? last.runId : null,
  })
}

/** Records a draft, unless the ledger has its run. Two sessions that ask at once get the same one. */
export async function recordRun(session: Session, plan: ReviewPlan, draft: ReviewRun): Promise<ReviewRun> {
  const { ledger } = session.project
  const { round, series, independent } = draft
  if (ledger.read().runs.has(draft.runId)) return draft
  if (round > session.settings.roundCap && independent && plan.shards.length > 0) {
    await session.confirm({
      en: `${round - 1} rounds of review on ${series} have ended with open findings. Run another round?`,
      zh: `${series} 已连续 ${round - 1} 轮审查仍有未解决的问题。是否再审一轮？`,
    })
  }
  const data = { ...draft, manifestId: storeSnapshot(ledger.texts, plan.revision.snapshot, plan.skipped) }
  const state = ledger.append((now) => (runFor(now, plan, independent) ? undefined : { type: 'run-started', data }))
  prune(ledger)
  return runFor(state, plan, independent)!
}

export interface RunRef {
  /** By default, the latest run of the branch. */
  readonly runId?: string | undefined
  readonly targetId?: string | undefined
}

export function referredRun({ project }: Pick<Session, 'project'>, { runId, targetId }: RunRef): ReviewRun {
  const state = project.ledger.read()
  const run = runId === undefined ? state.series.get(project.checkout.branch)?.latest : state.runOf(runId)
  if (!run) throw new Failure({ en: 'This branch has not been reviewed.', zh: '此分支尚未经过审查。' })
  if (targetId !== undefined && run.targetId !== targetId) {
    throw new Failure({
      en: `Run ${run.runId} reviewed target ${run.targetId}, not ${targetId}.`,
      zh: `审查 ${run.runId} 的对象是 ${run.targetId}，不是 ${targetId}。`,
    })
  }
  return run
}

/** The plan of a run, or nothing when the code is no longer what it saw. */
export async function replan(session: Session, run: ReviewRun): Promise<ReviewPlan | undefined> {
  const snapshot = await recapture(session.project, run)
  return snapshot && planReview(session, snapshot, { mode: run.mode, paths: run.paths })
}
