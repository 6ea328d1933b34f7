import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { DEPTHS } from '../../review/scales.ts'
import type { Request } from '../../review/session.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { Watched } from '../adapter/foreground-job.ts'
import { providerObstacle } from '../obstacles.ts'
import { readArguments, registerSlashCommand, replyWith, usage } from '../slash-command.ts'
import { inSession, inWatchedSession, type SessionWork } from './session.ts'
import { createReviewRunner } from './watchable.ts'

const HINT = '[quick|standard|deep|gate] [--staged | --uncommitted | --base REF]'

const DESCRIPTION: Message = { en: 'Review the present change independently', zh: '独立审查当前改动' }

interface Order {
  readonly request: Request
  /** Judge the last review, and start none. */
  readonly gateOnly: boolean
}

function readOrder(input: string): Order | undefined {
  const read = readArguments(input, {
    staged: { type: 'boolean' },
    uncommitted: { type: 'boolean' },
    base: { type: 'string' },
  })
  const [word, extra] = read?.positionals ?? []
  const mode = DEPTHS.find((depth) => depth === word)
  const isKnown = word === undefined || word === 'gate' || mode !== undefined
  if (!read || !isKnown || extra !== undefined) return undefined
  return { request: { ...read.values, mode }, gateOnly: word === 'gate' }
}

function carryOut(ctx: Context, agent: Agent, { signal, progress }: Watched, order: Order): Promise<string> {
  const { request, gateOnly } = order
  const work: SessionWork<string> = async (review, session) => {
    // The tools can do without workers, by hand. The command cannot.
    const obstacle = gateOnly ? undefined : providerObstacle(ctx, session.settings.subagentProvider)
    if (obstacle) throw new Failure(obstacle)
    const run = gateOnly ? undefined : await review.runReview(session, request)
    const { report } = await review.judgeGate(session.project, request, session.locale)
    return [review.gateAsText(report, { locale: session.locale }), ...(run?.notes ?? [])].join('\n\n')
  }
  const asker = { agent, name: '/review', signal }
  return gateOnly ? inSession(ctx, asker, { writes: false }, work) : inWatchedSession(ctx, asker, work, progress)
}

export function registerCommand(ctx: Context): void {
  const run = createReviewRunner(ctx)
  ctx.inject(['commands'], (child) =>
    registerSlashCommand(child, {
      name: 'review',
      description: DESCRIPTION,
      input: { hint: HINT },
      handler(invocation) {
        const order = readOrder(invocation.rawInput)
        if (!order) return usage(ctx, `/review ${HINT}`)
        return run(invocation, (watched) => replyWith(ctx, carryOut(ctx, invocation.agent, watched, order)))
      },
    }),
  )
}
