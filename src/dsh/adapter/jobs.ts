import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobId, JobKind, JobOutcome } from '@deepseek-ai/dsh-jobs'
import { need } from './services.ts'

const MAX_TIMER_MS = 2 ** 31 - 1

export interface Job {
  /** Add a kind of your own to the host's `JobKindMap`. */
  readonly kind: JobKind
  readonly label: string
  readonly owner: Agent
  /** Resolves to the text that the model collects. `signal` aborts when the job is killed. */
  run(signal: AbortSignal, progress: (line: string) => void): Promise<string>
}

interface JobHandle {
  /** Adds to the output that the model reads. */
  append(text: string): void
  /** Replaces the line in the list of jobs. */
  updateProgress(line: string): void
}

/** DSH 0.2, where a job belongs to a session id and pushes its progress. */
interface SessionJobs {
  readAt: unknown
  start(job: {
    kind: JobKind
    label: string
    owner: Agent['id']
    run(handle: JobHandle): { cancel(): void; done: Promise<object> }
  }): JobId
  remove(id: JobId, owner: Agent['id']): void
}

function launch(job: Job, progress: (line: string) => void) {
  const controller = new AbortController()
  const settle = (status: JobOutcome['status'], text: string) => ({
    status: controller.signal.aborted ? 'killed' : status,
    text,
  })
  const ended = job.run(controller.signal, progress).then(
    (text) => settle('completed', text),
    (error: Error) => settle('failed', error.message),
  )
  return { cancel: () => controller.abort(), ended }
}

/** Starts a background job. Throws where the agent has no job tools, as under the `minimal` preset. */
export function startJob(ctx: Context, job: Job): JobId {
  const jobs = need(ctx, 'jobs')
  const { kind, label, owner } = job
  if ('readAt' in jobs) {
    return (jobs as unknown as SessionJobs).start({
      kind,
      label,
      owner: owner.id,
      run(handle) {
        const { cancel, ended } = launch(job, (line) => {
          handle.append(`${line}\n`)
          handle.updateProgress(line)
        })
        return { cancel, done: ended.then(({ status, text }) => ({ status, result: text })) }
      },
    })
  }
  return jobs.start({
    kind,
    label,
    owner,
    run() {
      const unread: string[] = []
      const { cancel, ended } = launch(job, (line) => unread.push(line))
      // The host ignores the final output of a job that can be read while it runs, so that joins the stream.
      const done = ended.then(({ status, text }) => {
        unread.push(text)
        return { status }
      })
      return { cancel, done, readOutput: () => unread.splice(0).join('\n') }
    },
  })
}

/** DSH 0.2 knows a job's owner by its id. */
const callerFor = (jobs: object, owner: Agent) => ('readAt' in jobs ? (owner.id as unknown as Agent) : owner)

/**
 * Waits for a job that the model was never told of, and takes it off the list where the host allows that.
 * The end of a job that nobody waits for is announced to the model, which would cost a turn.
 */
export async function collectJob(ctx: Context, id: JobId, owner: Agent): Promise<void> {
  const jobs = need(ctx, 'jobs')
  await jobs.wait(id, MAX_TIMER_MS, callerFor(jobs, owner))
  if ('remove' in jobs) (jobs as unknown as SessionJobs).remove(id, owner.id)
}

export function killJob(ctx: Context, id: JobId, owner: Agent): void {
  const jobs = need(ctx, 'jobs')
  jobs.kill(id, callerFor(jobs, owner))
}
