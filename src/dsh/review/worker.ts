import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import { providerFailure, type Worker, type WorkerAssignment } from '../../review/session.ts'
import { Failure } from '../../text/failure.ts'
import { need } from '../adapter/services.ts'
import { ANSWER_TOOL, runSubagent } from '../adapter/subagents.ts'
import { toolDefinition } from '../tool-definition.ts'

/** The source of the messages in which the host hands an agent the AGENTS.md files on disk. */
const WORKSPACE_INSTRUCTIONS: string = 'agent-instructions'

/** The rest of the host's system prompt is about tools that a worker lacks. */
const KEPT_SECTION = /persona|structured_output/

type ModelError = Error & { readonly failure?: { readonly status?: number } }

export function workerOf(ctx: Context, parent: Agent, provider: string): Worker {
  return async (assignment, signal) => {
    const { label, persona, prompt, schema, tools } = assignment
    let modelError: ModelError | undefined
    // The worker is known by its prompt, since its first step can come before the host has returned its id.
    const release = ctx.on('agent/inbox/inserted', ({ agent, message }) => {
      if (!message.content.some((block) => block.type === 'text' && block.text.endsWith(prompt))) return
      release()
      confine(ctx, agent, assignment)
      agent.ctx.on('agent/error', ({ error }) => void (modelError = error as ModelError))
    })

    const task = { label, persona, prompt, provider, parent, signal, tools: tools.map(({ name }) => name) }
    const result = runSubagent(ctx, { ...task, outputSchema: schema as ObjectJsonSchema })
    const { stopReason, structured, output, diagnostic } = await result.finally(release)
    if (stopReason === 'completed' && structured !== undefined) return structured
    if (modelError) throw providerFailure(modelError.message, modelError.failure?.status)
    const prose = output.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n')
    if (prose !== '' && stopReason !== 'aborted') return prose
    const cause = diagnostic ?? stopReason
    throw new Failure({
      en: `The worker stopped with no reply (${cause}).`,
      zh: `子智能体未回复就停止了（${cause}）。`,
    })
  }
}

/** Gives a worker the reviewed tree in place of the disk, and nothing that the change could have written for it. */
function confine(ctx: Context, { ctx: scope }: Agent, { tools, onResponse }: WorkerAssignment): void {
  const registry = need(scope, 'tools')
  for (const tool of tools) {
    registry.register(toolDefinition(ctx, tool, { contextOf: () => {}, render: ({ text }) => text }))
  }
  registry.restrict({ allow: [] })
  // Under `ptc` its one tool would be `run_code`, whose programs can do anything.
  registry.presentAs('native')

  const offered = [...tools.map(({ name }) => name), ANSWER_TOOL]
  const first = { prepend: true }
  scope.on(
    'system-prompt/assemble',
    async (_draft, _context, next) => {
      const assembly = await next()
      const sections = assembly.sections.filter(({ name }) => KEPT_SECTION.test(name))
      // No restriction hides a tool that a preset registers for each agent. A call to one is refused.
      return { ...assembly, sections, tools: assembly.tools?.filter(({ name }) => offered.includes(name)) }
    },
    first,
  )
  scope.on(
    'agent/pre-step',
    async (_step, next) => {
      const decision = await next()
      if (decision.kind === 'reject') return decision
      return { ...decision, messages: decision.messages.filter(({ source }) => source.kind !== WORKSPACE_INSTRUCTIONS) }
    },
    first,
  )
  scope.on('session/event', (_session, { type }) => void (type.startsWith('assistant/') && onResponse()))
}
