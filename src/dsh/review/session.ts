import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-jobs'
import type { Session } from '../../review/session.ts'
import { Failure, localized } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { withForegroundJob } from '../adapter/foreground-job.ts'
import { hasFreshSubagents } from '../adapter/subagents.ts'
import type { Asker } from '../ask.ts'
import { workerOf } from './worker.ts'

declare module '@deepseek-ai/dsh-jobs' {
  interface JobKindMap {
    review: 'review'
  }
}

const READ_ONLY: Message = {
  en: 'This session is read-only, and stateDir puts the ledger in the workspace. Set it to "@profile".',
  zh: '当前会话为只读，而 stateDir 会把审查记录写入工作区。请将其设为“@profile”。',
}

const JOB_LABEL: Message = { en: 'Code review', zh: '代码审查' }

export const loadReview = () => import('../../review/index.ts')

type ReviewModule = Awaited<ReturnType<typeof loadReview>>

export type SessionWork<Result> = (review: ReviewModule, session: Session) => Result | Promise<Result>

export interface SessionUse {
  /** The call adds to the ledger. */
  readonly writes: boolean
  readonly progress?: (line: string) => void
}

/** Runs `work` in the repository of the caller. It is stopped if the part unloads. */
export async function inSession<Result>(
  ctx: Context,
  asker: Asker,
  { writes, progress = () => {} }: SessionUse,
  work: SessionWork<Result>,
): Promise<Result> {
  const { gitkeel } = ctx
  const { agent } = asker
  const config = gitkeel.settings()
  const { stateDir, subagentProvider } = config.review

  const unloading = new AbortController()
  const release = ctx.effect(() => () => unloading.abort())
  const signal = AbortSignal.any([asker.signal, unloading.signal])
  try {
    if (writes && stateDir !== '@profile' && gitkeel.sandbox(agent).mode === 'read-only') throw new Failure(READ_ONLY)
    const review = await loadReview()
    return await work(review, {
      project: await review.openProject(gitkeel.directory(agent), { stateDir, profile: gitkeel.statePath() }),
      settings: config.review,
      locale: gitkeel.locale(),
      guard: config,
      worker: agent && hasFreshSubagents(ctx, subagentProvider) ? workerOf(ctx, agent, subagentProvider) : undefined,
      signal,
      progress,
      async confirm(question) {
        const consent = await gitkeel.ask({ ...asker, signal }, question[gitkeel.locale()])
        if (!consent.approved) throw new Error(consent.reason)
      },
    })
  } catch (error) {
    throw localized(error, gitkeel.locale())
  } finally {
    void release()
  }
}

/** `inSession` for work that starts workers while its caller waits, and so must show its progress. */
export function inWatchedSession<Result>(
  ctx: Context,
  asker: Asker,
  work: SessionWork<Result>,
  onProgress?: SessionUse['progress'],
): Promise<Result> {
  const { agent: owner } = asker
  if (!owner) return inSession(ctx, asker, { writes: true }, work)
  const job = { kind: 'review', label: JOB_LABEL[ctx.gitkeel.locale()], owner } as const
  return withForegroundJob(ctx, job, (listed) => {
    const signal = AbortSignal.any([asker.signal, listed.signal])
    function progress(line: string): void {
      listed.progress(line)
      onProgress?.(line)
    }
    return inSession(ctx, { ...asker, signal }, { writes: true, progress }, work)
  })
}
