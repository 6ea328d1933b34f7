import { listFirst } from '../../text/clip.ts'
import { Failure, messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { isHeld, withLease } from '../ledger/lease.ts'
import type { RunOutcome } from '../ledger/records.ts'
import type { ReviewPlan } from '../plan/plan.ts'
import { changesSince } from '../project.ts'
import type { Session, Worker } from '../session.ts'
import { assess, type Assessment } from './assess.ts'
import { Dispatcher } from './dispatch.ts'
import { reviewOf, type Recorder, type Review, type Task } from './task.ts'

const INTERRUPTED: Message = {
  en: 'The run was interrupted. Run it again to resume.',
  zh: '审查被中断。再次运行即可继续。',
}

function changedMeanwhile(paths: readonly string[]): Message {
  const names = listFirst(paths, 3)
  return {
    en: `The code changed during the review${names && `: ${names}`}.`,
    zh: `代码在审查期间发生了改动${names && `：${names}`}。`,
  }
}

const tookOver = (ms: number): Message => ({
  en: `The run took over ${ms} ms. Run it again to resume.`,
  zh: `审查超过了 ${ms} 毫秒。再次运行即可继续。`,
})

/**
 * Has `work` advance a run under a lease, records where that leaves it, and returns the tasks that remain.
 * Returns nothing when the run is another session's for now, or has ended.
 */
export function advance(
  session: Session,
  plan: ReviewPlan,
  runId: string,
  work: (review: Review, record: Recorder) => Promise<Assessment>,
): Promise<readonly Task[] | undefined> {
  const { project, settings } = session
  return withLease(settings.runTimeoutMs, async (lease) => {
    const state = project.ledger.append((now) => {
      const { lease: other, cancelled, outcome } = now.runOf(runId)
      const isFree = !isHeld(other) && !cancelled && outcome?.status !== 'complete'
      return isFree ? { type: 'run-leased', data: { runId, lease } } : undefined
    })
    const run = state.runOf(runId)
    if (run.lease?.token !== lease.token) return undefined

    const record: Recorder = (event) =>
      project.ledger.append((now) => {
        if (now.runOf(runId).lease?.token !== lease.token) {
          throw new Failure({ en: `Another session took over run ${runId}.`, zh: `另一个会话已接管审查 ${runId}。` })
        }
        return event
      })
    const { tasks, outcome } = await work(reviewOf(session, plan, run), record)
    record({ type: 'run-settled', data: { runId, outcome } })
    return tasks
  })
}

/** Sends out wave after wave of workers. However it ends, the outcome holds the findings made so far. */
export async function execute(review: Review, record: Recorder, worker: Worker, budget: number): Promise<Assessment> {
  const { project, settings, locale, signal: caller } = review.session
  const timeout = AbortSignal.timeout(settings.runTimeoutMs)
  const signal = AbortSignal.any([caller, timeout])
  const dispatcher = new Dispatcher(review, worker, record, budget)

  async function end(status?: RunOutcome['status'], ...causes: Message[]): Promise<Assessment> {
    const { tasks, outcome } = await assess(review)
    const errors = [...causes, ...dispatcher.errors].map((cause) => cause[locale])
    return { tasks, outcome: { ...outcome, errors, ...(status && { status, fixed: [] }) } }
  }

  for (;;) {
    const { tasks } = await assess(review)
    if (signal.aborted && tasks.length > 0) {
      return end('incomplete', timeout.aborted ? tookOver(settings.runTimeoutMs) : INTERRUPTED)
    }
    const wave = dispatcher.nextWave(tasks)
    if (wave.length === 0) return end()
    try {
      await dispatcher.run(wave, signal)
      const changed = await changesSince(project, review.run, review.plan.revision.snapshot)
      if (changed) return end('stale', changedMeanwhile(changed))
    } catch (error) {
      return end('failed', messageOf(error))
    }
  }
}
