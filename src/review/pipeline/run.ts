import { z } from 'zod'
import { Failure, messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { storeSnapshot } from '../ledger/copies.ts'
import { isHeld } from '../ledger/lease.ts'
import type { Run } from '../ledger/state.ts'
import { planReview, type Plan } from '../plan/plan.ts'
import { capture, missesEdits, recapture } from '../project.ts'
import { promptFile } from '../prompts.ts'
import type { Request, Session } from '../session.ts'
import { assess } from './assess.ts'
import { advance, execute } from './execute.ts'
import { obtainRun } from './start.ts'
import type { Recorder, Review, Task } from './task.ts'
import { statusOf, viewOf, type RunView } from './view.ts'

const UNSEEN_EDITS: Message = {
  en: 'The work tree has edits that this scope leaves out. Stage or commit them, then run again.',
  zh: '工作区中有此范围未包含的改动。请先暂存或提交，再重新审查。',
}

export interface RunRequest extends Request {
  readonly runId?: string | undefined
  readonly dryRun?: boolean | undefined
  readonly abandon?: boolean | undefined
}

export interface RunRef {
  readonly runId: string
  readonly targetId: string
}

/** Starts a review, resumes one, or returns the one that this snapshot has had. */
export async function runReview(session: Session, request: RunRequest): Promise<RunView> {
  const { project } = session
  // No call is spent on a ledger that the gate would refuse.
  project.ledger.audit()
  if (request.abandon) return abandon(session, request.runId)
  if (request.runId !== undefined) {
    const run = project.ledger.read().runOf(request.runId)
    if (request.dryRun && run.independent)
      throw new Failure({
        en: 'An independent run cannot be resumed as a dry run.',
        zh: '独立审查不能以 dryRun 方式继续。',
      })
    const plan = await replan(session, run)
    return plan ? proceed(session, plan, run) : staleView(session, run)
  }
  const plan = await planReview(session, await capture(project, request), request.mode)
  const independent = !request.dryRun && session.worker !== undefined
  return proceed(session, plan, await obtainRun(session, plan, request, independent))
}

/** Takes results that were made by hand, all of them or none. */
export async function reportResults(session: Session, ref: RunRef, results: readonly unknown[]): Promise<RunView> {
  const run = referredRun(session, ref)
  if (run.independent)
    throw new Failure({
      en: 'An independent run takes results only from its own workers.',
      zh: '独立审查只接受其子智能体的结果。',
    })
  const plan = await replan(session, run)
  if (!plan) return staleView(session, run)
  let refusal: Error | undefined
  const tasks = await advance(session, plan, run.runId, async (review, record) => {
    await acceptAll(review, record, results).catch((error: Error) => (refusal = error))
    return awaitResults(review)
  })
  if (!tasks) {
    const { status } = view(session, run)
    throw new Failure({
      en: `Run ${run.runId} is ${status}, and takes no results.`,
      zh: `审查 ${run.runId} 的状态为 ${status}，不接受结果。`,
    })
  }
  if (refusal) throw refusal
  return withPrompts(session, run, tasks)
}

export function referredRun({ project }: Pick<Session, 'project'>, { runId, targetId }: RunRef): Run {
  const run = project.ledger.read().runOf(runId)
  if (run.targetId !== targetId)
    throw new Failure({
      en: `Run ${runId} reviewed target ${run.targetId}, not ${targetId}.`,
      zh: `审查 ${runId} 的对象是 ${run.targetId}，不是 ${targetId}。`,
    })
  return run
}

async function proceed(session: Session, plan: Plan, run: Run): Promise<RunView> {
  const { worker } = session
  // A run may be resumed after its copies were pruned.
  if (statusOf(run) !== 'complete' && (run.outcome || run.lease))
    storeSnapshot(session.project.ledger.texts, plan.revision.snapshot, plan.skipped)
  if (run.outcome?.status === 'complete') revisit(session, run)
  else if (!run.independent) return withPrompts(session, run, await advance(session, plan, run.runId, awaitResults))
  else if (worker) await advance(session, plan, run.runId, (review, record) => execute(review, record, worker))
  else {
    const provider = session.settings.subagentProvider
    throw new Failure({
      en: `Run ${run.runId} needs the subagent provider "${provider}".`,
      zh: `审查 ${run.runId} 需要子智能体提供方“${provider}”。`,
    })
  }
  // Without this, an author who fixes a finding on disk gets the same run back, and cannot tell why.
  const isPartial = run.kind !== 'worktree' && (await missesEdits(session.project, run, plan.revision.snapshot))
  return { ...view(session, run), note: isPartial ? UNSEEN_EDITS[session.locale] : '' }
}

/** The code is back to what an earlier run saw, so that run's findings are this branch's again. */
function revisit({ project }: Session, { runId }: Run): void {
  const series = project.checkout.line
  project.ledger.append((state) =>
    state.series.get(series)?.latest.runId === runId ? undefined : { type: 'run-revisited', data: { runId, series } },
  )
}

function abandon(session: Session, runId: string | undefined): RunView {
  if (runId === undefined)
    throw new Failure({ en: 'Give the runId of the run to abandon.', zh: '请给出要放弃的审查的 runId。' })
  const state = session.project.ledger.append((now) => {
    const run = now.runOf(runId)
    if (isHeld(run.lease))
      throw new Failure({
        en: `Run ${runId} is running. Interrupt it, or kill its job, first.`,
        zh: `审查 ${runId} 正在运行。请先中断它，或终止其后台任务。`,
      })
    if (run.outcome?.status === 'complete')
      throw new Failure({
        en: `Run ${runId} is complete and cannot be abandoned.`,
        zh: `审查 ${runId} 已完成，不能放弃。`,
      })
    return run.cancelled ? undefined : { type: 'run-cancelled', data: { runId } }
  })
  return view(session, state.runOf(runId))
}

async function awaitResults(review: Review) {
  const { tasks, outcome } = await assess(review)
  const due = tasks.filter(({ stage }) => stage === tasks[0]!.stage)
  return { tasks: due, outcome: due.length > 0 ? { ...outcome, status: 'pending' as const } : outcome }
}

async function acceptAll(review: Review, record: Recorder, results: readonly unknown[]): Promise<void> {
  const pending = new Map((await awaitResults(review)).tasks.map((task) => [task.id, task]))
  const accepted = []
  for (const result of results) {
    const taskId = z.object({ taskId: z.string() }).safeParse(result).data?.taskId ?? ''
    const task = pending.get(taskId)
    if (!task)
      throw new Failure({
        en: `Nothing was accepted: "${taskId}" is not a pending task.`,
        zh: `未接受任何结果：“${taskId}”不是待完成的任务。`,
      })
    pending.delete(taskId)
    const answer = await task.accept(result).catch((error: unknown) => {
      const fault = messageOf(error)
      throw new Failure({
        en: `Nothing was accepted: the result for ${taskId} cannot be used. ${fault.en}`,
        zh: `未接受任何结果：${taskId} 的结果无法使用。${fault.zh}`,
      })
    })
    accepted.push({ runId: review.run.runId, taskId, calls: 0, answer, cacheKey: null })
  }
  for (const data of accepted) record({ type: 'task-answered', data })
}

async function replan(session: Session, run: Run): Promise<Plan | undefined> {
  const snapshot = await recapture(session.project, run)
  return snapshot && planReview(session, snapshot, run.mode)
}

function view({ project, settings, locale }: Session, { runId }: Run): RunView {
  const state = project.ledger.read()
  return viewOf(state, state.runOf(runId), settings.maxFindings, locale)
}

const OUTDATED: Message = {
  en: 'The code has changed since this run. Start a new one.',
  zh: '代码在此次审查之后已有改动。请重新审查。',
}

const staleView = (session: Session, run: Run): RunView => ({
  ...view(session, run),
  status: 'stale',
  errors: [OUTDATED[session.locale]],
})

async function withPrompts(session: Session, run: Run, tasks: readonly Task[] = []): Promise<RunView> {
  const prompts = tasks.map(async (task) => ({
    taskId: task.id,
    prompt: `${promptFile('reviewer.md')}\n\n${await task.prompt()}`,
  }))
  return { ...view(session, run), tasks: await Promise.all(prompts) }
}
