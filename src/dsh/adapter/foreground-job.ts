import type { Context } from '@deepseek-ai/cordis'
import { collectJob, startJob, type Job } from './jobs.ts'

export interface Watched {
  /** Aborts when the job is killed. */
  readonly signal: AbortSignal
  progress(line: string): void
}

/**
 * Runs `work` for a caller who waits, and lists it among the session's jobs from its first line of progress on.
 * A tool call or a command has no other way to show any. Where the host refuses the job, the work goes on unlisted.
 */
export function withForegroundJob<Result>(
  ctx: Context,
  job: Omit<Job, 'run'>,
  work: (watched: Watched) => Promise<Result>,
): Promise<Result> {
  const killed = new AbortController()
  let report: Watched['progress'] | undefined

  function list(): Watched['progress'] {
    let write: Watched['progress'] = () => {}
    try {
      const id = startJob(ctx, {
        ...job,
        run(signal, progress) {
          write = progress
          signal.addEventListener('abort', () => killed.abort())
          return result.then(() => '')
        },
      })
      collectJob(ctx, id, job.owner).catch((error: unknown) => ctx.logger.debug(error))
    } catch (error) {
      ctx.logger.debug(error)
    }
    return write
  }

  // The work starts a tick later, so that `result` exists by its first line of progress.
  const watched: Watched = { signal: killed.signal, progress: (line) => (report ??= list())(line) }
  const result: Promise<Result> = Promise.resolve(watched).then(work)
  return result
}
