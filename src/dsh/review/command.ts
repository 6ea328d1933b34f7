import { parseArgs } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import { DEPTHS } from '../../review/scales.ts'
import type { Request } from '../../review/session.ts'
import type { Message } from '../../text/message.ts'
import type { Asker } from '../ask.ts'
import { inSession, inWatchedSession, type Work } from './session.ts'

const HINT = '[quick|standard|deep|gate] [--staged | --base REF]'

const DESCRIPTION: Message = { en: 'Review the present change independently', zh: '独立审查当前改动' }
const USAGE: Message = { en: `Usage: /review ${HINT}`, zh: `用法：/review ${HINT}` }

interface Order {
  readonly request: Request
  /** Judge the last review, and start none. */
  readonly gateOnly: boolean
}

function readOrder(input: string): Order | undefined {
  const options = { staged: { type: 'boolean' }, base: { type: 'string' } } as const
  try {
    const { values, positionals } = parseArgs({ args: input.match(/\S+/g) ?? [], options, allowPositionals: true })
    const [word, extra] = positionals
    const mode = DEPTHS.find((depth) => depth === word)
    const isKnown = word === undefined || word === 'gate' || mode !== undefined
    return isKnown && extra === undefined ? { request: { ...values, mode }, gateOnly: word === 'gate' } : undefined
  } catch {
    return undefined
  }
}

function carryOut(ctx: Context, asker: Asker, { request, gateOnly }: Order): Promise<string> {
  const work: Work<string> = async (review, session) => {
    const run = gateOnly ? undefined : await review.runReview(session, request)
    const { report } = await review.judgeGate(session.project, request, session.locale)
    return [review.gateAsText(report, { locale: session.locale }), run?.summary, ...(run?.notes ?? [])]
      .filter(Boolean)
      .join('\n\n')
  }
  return gateOnly ? inSession(ctx, asker, { writes: false }, work) : inWatchedSession(ctx, asker, work)
}

export function registerCommand(ctx: Context): void {
  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: 'review',
      description: DESCRIPTION[ctx.gitkeel.locale()],
      input: { hint: HINT },
      async handler({ agent, rawInput, signal }) {
        const order = readOrder(rawInput)
        if (!order) return { kind: 'error', text: USAGE[ctx.gitkeel.locale()] }
        try {
          return { kind: 'success', text: await carryOut(ctx, { agent, name: '/review', signal }, order) }
        } catch (error) {
          return { kind: 'error', text: (error as Error).message }
        }
      },
    })
  })
}
