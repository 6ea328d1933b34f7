import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { storeSnapshot } from '../ledger/copies.ts'
import { isHeld } from '../ledger/lease.ts'
import type { ReviewRun } from '../ledger/state.ts'
import { pathsOf } from '../plan/paths.ts'
import { planReview, type ReviewPlan } from '../plan/plan.ts'
import { capture, missesEdits } from '../project.ts'
import type { Request, Session } from '../session.ts'
import { budgetFor } from './budget.ts'
import { handOut } from './by-hand.ts'
import { advance, execute } from './execute.ts'
import { draftRun, recordRun, replan } from './start.ts'
import { reviewOf } from './task.ts'
import { presentView, staleView, type RunView } from './view.ts'

const UNSEEN_EDITS: Message = {
  en: 'The work tree has edits that this scope leaves out. Stage or commit them, or name no target to review them with the branch.',
  zh: '工作区中有此范围未包含的改动。请先暂存或提交；或者不指定范围，连同整个分支一起审查。',
}

export interface RunRequest extends Request {
  readonly runId?: string | undefined
  readonly dryRun?: boolean | undefined
  readonly abandon?: boolean | undefined
}

/** Starts a review, resumes one, or returns the one that this snapshot has had. */
export async function runReview(session: Session, request: RunRequest): Promise<RunView> {
  const { project } = session
  // No call is spent on a ledger that the gate would refuse.
  project.ledger.audit()
  if (request.abandon) return abandon(session, request.runId)
  if (request.runId !== undefined) {
    const run = project.ledger.read().runOf(request.runId)
    if (request.dryRun && run.independent) {
      throw new Failure({
        en: 'An independent run cannot be resumed as a dry run.',
        zh: '独立审查不能以 dryRun 方式继续。',
      })
    }
    const plan = await replan(session, run)
    return plan ? proceed(session, plan, run) : staleView(session, run)
  }
  const plan = await planReview(session, await capture(project, request), request)
  const independent = !request.dryRun && session.worker !== undefined
  return proceed(session, plan, await draftRun(session, plan, request, independent))
}

/**
 * An author who was given findings in commits fixes them on disk and repeats the call, which would only return the same
 * run. The gate is not widened with it, so a fix still has to be committed before the commits pass.
 */
export async function withFixesOnDisk({ project }: Session, request: RunRequest): Promise<RunRequest> {
  if (!request.base || request.staged || request.uncommitted !== undefined) return request
  const snapshot = await capture(project, request)
  const state = project.ledger.read()
  const findings = state.latestFor(snapshot, pathsOf(request), true)?.outcome?.findings ?? []
  const isFixing = findings.some((finding) => !state.dismissalOf(finding)) && (await missesEdits(project, snapshot))
  return isFixing ? { ...request, uncommitted: true } : request
}

async function proceed(session: Session, plan: ReviewPlan, draft: ReviewRun): Promise<RunView> {
  const { worker } = session
  const isDue = draft.independent && !draft.cancelled && !isHeld(draft.lease) && draft.outcome?.status !== 'complete'
  const budget = worker && isDue ? await budgetFor(reviewOf(session, plan, draft)) : session.settings.maxCalls
  const run = await recordRun(session, plan, draft)
  // A run may be resumed after its copies were pruned.
  if (run.outcome?.status !== 'complete' && (run.outcome || run.lease)) {
    storeSnapshot(session.project.ledger.texts, plan.revision.snapshot, plan.skipped)
  }
  if (run.outcome?.status === 'complete') revisit(session, run)
  else if (!run.independent) return handOut(session, plan, run)
  else if (worker) await advance(session, plan, run.runId, (review, record) => execute(review, record, worker, budget))
  else {
    const provider = session.settings.subagentProvider
    throw new Failure({
      en: `Run ${run.runId} needs the subagent provider "${provider}".`,
      zh: `审查 ${run.runId} 需要子智能体提供方“${provider}”。`,
    })
  }
  // Without this, an author who fixes a finding on disk gets the same run back, and cannot tell why.
  const isPartial = await missesEdits(session.project, plan.revision.snapshot)
  const notes = [
    ...(isPartial ? [UNSEEN_EDITS[session.locale]] : []),
    ...plan.rules.warnings.map((warning) => `REVIEW.md: ${warning}`),
  ]
  return { ...presentView(session, run), notes }
}

/** The code is back to what an earlier run saw, so that run's findings are this branch's again. */
function revisit({ project }: Session, { runId }: ReviewRun): void {
  const series = project.checkout.branch
  project.ledger.append((state) =>
    state.series.get(series)?.latest.runId === runId ? undefined : { type: 'run-revisited', data: { runId, series } },
  )
}

function abandon(session: Session, runId: string | undefined): RunView {
  if (runId === undefined) {
    throw new Failure({ en: 'Give the runId of the run to abandon.', zh: '请给出要放弃的审查的 runId。' })
  }
  const state = session.project.ledger.append((now) => {
    const run = now.runOf(runId)
    if (isHeld(run.lease)) {
      throw new Failure({
        en: `Run ${runId} is running. Interrupt it, or kill its job, first.`,
        zh: `审查 ${runId} 正在运行。请先中断它，或终止其后台任务。`,
      })
    }
    if (run.outcome?.status === 'complete') {
      throw new Failure({
        en: `Run ${runId} is complete and cannot be abandoned.`,
        zh: `审查 ${runId} 已完成，不能放弃。`,
      })
    }
    return run.cancelled ? undefined : { type: 'run-cancelled', data: { runId } }
  })
  return presentView(session, state.runOf(runId))
}
