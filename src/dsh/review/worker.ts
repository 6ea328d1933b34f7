import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import type { Worker } from '../../review/session.ts'
import { Failure } from '../../text/failure.ts'
import { runSubagent } from '../adapter/subagents.ts'

/** Workers can read, and nothing else: not write, not run a command, and not start a review of their own. */
const WORKER_TOOLS = ['read', 'grep', 'glob']

/** The source of the messages in which the host hands an agent the AGENTS.md files on disk. */
const WORKSPACE_INSTRUCTIONS: string = 'agent-instructions'

export function workerOf(ctx: Context, parent: Agent, provider: string): Worker {
  return async ({ schema, ...assignment }, signal) => {
    const task = { ...assignment, provider, parent, signal, tools: WORKER_TOOLS }
    const release = withholdInstructions(ctx, assignment.prompt)
    const result = runSubagent(ctx, { ...task, outputSchema: schema as ObjectJsonSchema })
    const { stopReason, structured } = await result.finally(release)
    if (stopReason === 'completed' && structured !== undefined) return structured
    throw new Failure({
      en: `The worker stopped (${stopReason}) without a call to structured_output.`,
      zh: `子智能体已停止（${stopReason}），没有调用 structured_output。`,
    })
  }
}

/**
 * The change under review may have written the instructions on disk, and a worker's prompt has those of the base.
 * The worker is known by that prompt, since its first step can come before the host has returned its id.
 */
function withholdInstructions(ctx: Context, prompt: string): () => void {
  let worker: Agent | undefined
  return ctx.on(
    'agent/pre-step',
    async ({ agent, messages }, next) => {
      const blocks = messages.flatMap(({ content }) => content)
      if (blocks.some((block) => block.type === 'text' && block.text.endsWith(prompt))) worker ??= agent
      const decision = await next()
      if (agent !== worker || decision.kind === 'reject') return decision
      return { ...decision, messages: decision.messages.filter(({ source }) => source.kind !== WORKSPACE_INSTRUCTIONS) }
    },
    { prepend: true },
  )
}
