import { History } from '../findings/history.ts'
import { isHeld, withLease } from '../ledger/lease.ts'
import type { Outcome } from '../ledger/records.ts'
import type { Plan } from '../plan/plan.ts'
import { recapture } from '../project.ts'
import type { Session, Worker } from '../session.ts'
import { assess, type Assessment } from './assess.ts'
import { Dispatcher } from './dispatch.ts'
import type { Recorder, Review, Task } from './task.ts'

/**
 * Has `work` advance a run under a lease, records where that leaves it, and returns the tasks that remain.
 * Returns nothing when the run is another session's for now, or has ended.
 */
export function advance(
  session: Session,
  plan: Plan,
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
        if (now.runOf(runId).lease?.token !== lease.token) throw new Error(`Another session took over run ${runId}.`)
        return event
      })
    const { tasks, outcome } = await work(
      { session, plan, state, run, history: new History(project, plan.revision) },
      record,
    )
    record({ type: 'run-settled', data: { runId, outcome } })
    return tasks
  })
}

/** Sends out wave after wave of workers. However it ends, the outcome holds the findings made so far. */
export async function execute(review: Review, record: Recorder, worker: Worker): Promise<Assessment> {
  const { project, settings, signal: caller } = review.session
  const timeout = AbortSignal.timeout(settings.runTimeoutMs)
  const signal = AbortSignal.any([caller, timeout])
  const dispatcher = new Dispatcher(review, worker, record)

  async function end(status?: Outcome['status'], ...causes: string[]): Promise<Assessment> {
    const { tasks, outcome } = await assess(review)
    const errors = [...causes, ...dispatcher.errors]
    return { tasks, outcome: { ...outcome, errors, ...(status && { status, fixed: [] }) } }
  }

  for (;;) {
    const { tasks } = await assess(review)
    if (signal.aborted && tasks.length > 0) {
      const cause = timeout.aborted ? `The run took over ${settings.runTimeoutMs} ms.` : 'The run was interrupted.'
      return end('incomplete', `${cause} Run it again to resume.`)
    }
    const wave = dispatcher.nextWave(tasks)
    if (wave.length === 0) return end()
    try {
      await dispatcher.run(wave, signal)
      if (!(await recapture(project, review.run))) return end('stale', 'The code changed during the review.')
    } catch (error) {
      return end('failed', (error as Error).message)
    }
  }
}
