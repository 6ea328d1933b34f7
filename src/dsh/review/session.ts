import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import type { Session, Worker } from '../../review/session.ts'
import { hasFreshSubagents, runSubagent } from '../adapter/subagents.ts'
import type { Asker } from '../ask.ts'

/** Workers can read, and nothing else: not write, not run a command, and not start a review of their own. */
const WORKER_TOOLS = ['read', 'grep', 'glob']

export const loadReview = () => import('../../review/index.ts')

export type ReviewModule = Awaited<ReturnType<typeof loadReview>>

export interface Use {
  /** The call adds to the ledger. */
  readonly writes: boolean
  readonly progress?: (line: string) => void
}

/** Runs `work` in the repository of the caller. It is stopped if the part unloads. */
export async function inSession<Result>(
  ctx: Context,
  asker: Asker,
  { writes, progress = () => {} }: Use,
  work: (review: ReviewModule, session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const { gitkeel } = ctx
  const { agent } = asker
  const config = gitkeel.settings()
  const { stateDir, subagentProvider } = config.review
  if (writes && stateDir !== '@profile' && gitkeel.sandbox(agent).mode === 'read-only') {
    throw new Error(`This session is read-only, and stateDir puts the ledger in the workspace. Set it to "@profile".`)
  }

  const unloading = new AbortController()
  const release = ctx.effect(() => () => unloading.abort())
  const signal = AbortSignal.any([asker.signal, unloading.signal])
  try {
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
  } finally {
    void release()
  }
}

function workerOf(ctx: Context, parent: Agent, provider: string): Worker {
  return async ({ schema, ...assignment }, signal) => {
    const task = { ...assignment, provider, parent, signal, tools: WORKER_TOOLS }
    const { stopReason, structured } = await runSubagent(ctx, { ...task, outputSchema: schema as ObjectJsonSchema })
    if (stopReason === 'completed' && structured !== undefined) return structured
    throw new Error(`The worker stopped (${stopReason}) without a call to structured_output.`)
  }
}
