// A run without workers: its prompts go to the caller, who brings back the results.
import { z } from 'zod'
import { Failure, messageOf } from '../../text/failure.ts'
import type { ReviewRun } from '../ledger/state.ts'
import type { ReviewPlan } from '../plan/plan.ts'
import { promptFile } from '../prompts.ts'
import type { Session } from '../session.ts'
import { assess } from './assess.ts'
import { advance } from './execute.ts'
import { referredRun, replan, type RunRef } from './start.ts'
import type { Recorder, Review, Task } from './task.ts'
import { presentView, staleView, type RunView } from './view.ts'

/** DSH cuts a tool's result at 50,000 characters. */
const MAX_PROMPTS_LENGTH = 45_000

/** The run, with the prompts of the tasks that are due. */
export async function handOut(session: Session, plan: ReviewPlan, run: ReviewRun): Promise<RunView> {
  return withPrompts(session, run, await advance(session, plan, run.runId, awaitResults))
}

/** Takes results that were made by hand, all of them or none. */
export async function reportResults(session: Session, ref: RunRef, results: readonly unknown[]): Promise<RunView> {
  const run = referredRun(session, ref)
  if (run.independent) {
    throw new Failure({
      en: 'An independent run takes results only from its own workers.',
      zh: '独立审查只接受其子智能体的结果。',
    })
  }
  const plan = await replan(session, run)
  if (!plan) return staleView(session, run)
  let refusal: Error | undefined
  const tasks = await advance(session, plan, run.runId, async (review, record) => {
    await acceptAll(review, record, results).catch((error: Error) => (refusal = error))
    return awaitResults(review)
  })
  if (!tasks) {
    const { status } = presentView(session, run)
    throw new Failure({
      en: `Run ${run.runId} is ${status}, and takes no results.`,
      zh: `审查 ${run.runId} 的状态为 ${status}，不接受结果。`,
    })
  }
  if (refusal) throw refusal
  return withPrompts(session, run, tasks)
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
    if (!task) {
      throw new Failure({
        en: `Nothing was accepted: "${taskId}" is not a pending task.`,
        zh: `未接受任何结果：“${taskId}”不是待完成的任务。`,
      })
    }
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

/** As many prompts as fit in one result. The others are handed out once those are answered. */
async function withPrompts(session: Session, run: ReviewRun, due: readonly Task[] = []): Promise<RunView> {
  const tasks = []
  let room = MAX_PROMPTS_LENGTH
  for (const task of due) {
    const prompt = `${promptFile('reviewer.md')}\n\n${await task.prompt()}`
    room -= JSON.stringify(prompt).length
    if (room < 0 && tasks.length > 0) break
    tasks.push({ taskId: task.id, prompt })
  }
  return { ...presentView(session, run), tasks }
}
