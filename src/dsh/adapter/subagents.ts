import { randomUUID } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentResult, SubagentRuntime } from '@deepseek-ai/dsh-subagent'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import { codeOf } from '../../repo/system.ts'
import { need } from './services.ts'

export interface SubagentTask {
  readonly provider: string
  readonly parent: Agent
  readonly label: string
  readonly prompt: string
  /** Stands in for the host's persona, or leads the prompt where the host takes none. */
  readonly persona?: string
  readonly outputSchema?: ObjectJsonSchema
  /** The only tools that the child may call. Names that the parent lacks are left out. */
  readonly tools: readonly string[]
  readonly signal: AbortSignal
}

interface Run {
  readonly result: Promise<SubagentResult>
  dispose(): Promise<void>
}

/** DSH 0.2, which has no tool filter and no persona. */
interface ActivatingSubagents {
  startActivation(spec: object): Promise<Run & { readonly childId: string }>
}

export const ANSWER_TOOL = 'structured_output'

const POOL_RETRY_MS = 250

const asBlocks = (text: string) => [{ type: 'text' as const, text }]

/** Whether the provider exists and starts its children with none of the parent's conversation. */
export function hasFreshSubagents(ctx: Context, provider: string): boolean {
  return ctx.get('subagents')?.getProvider(provider)?.inheritsParentContext === false
}

/** Runs a child agent to its end and disposes of it. Only a `stopReason` of `completed` is an answer. */
export async function runSubagent(ctx: Context, task: SubagentTask): Promise<SubagentResult> {
  const subagents = need(ctx, 'subagents')
  return 'startActivation' in subagents
    ? activate(ctx, subagents as ActivatingSubagents, task)
    : finish(await start(ctx, subagents, task), task.signal)
}

function start(ctx: Context, subagents: SubagentRuntime, task: SubagentTask): Promise<Run> {
  const { provider, prompt, tools, ...request } = task
  const allow = tools.filter((name) => need(ctx, 'tools').get(name, task.parent))
  return subagents.start(provider, { ...request, prompt: asBlocks(prompt), toolFilter: { allow } })
}

async function activate(ctx: Context, subagents: ActivatingSubagents, task: SubagentTask): Promise<SubagentResult> {
  const { provider, parent, label, persona, prompt, outputSchema, signal } = task
  const request = { parent, outputSchema, prompt: asBlocks(persona ? `${persona}\n\n${prompt}` : prompt) }
  const allowed = [...task.tools, ANSWER_TOOL]
  // Naming the child here lets the guard hold from its first step, before the host has returned its id.
  let childId: string = randomUUID()
  // A provider that runs its children elsewhere refuses a name for them.
  const isLocal = 'prepareContinuable' in Object(need(ctx, 'subagents').getProvider(provider))
  const release = need(ctx, 'tools').guard(({ agent, name }) =>
    agent?.id === childId && !allowed.includes(name) ? `This task may use only: ${allowed.join(', ')}.` : undefined,
  )
  try {
    // Early 0.2 reads the fields of `request`, and late 0.2 reads them at the top.
    const spec = { provider, label, signal, delivery: 'caller', request, ...request, ...(isLocal && { childId }) }
    const activation = await whenPoolHasRoom(() => subagents.startActivation(spec), signal)
    childId = activation.childId
    unlist(parent, childId)
    return await finish(activation, signal)
  } finally {
    release()
  }
}

const unlisted = new WeakMap<Agent, Set<string>>()

/** The host lists every child that an agent has ever had, and a review's dozens would bury its own. */
function unlist(parent: Agent, childId: string): void {
  if (!unlisted.has(parent)) {
    unlisted.set(parent, new Set())
    parent.ctx.on('tools/post-execute', async ({ name, agent }, result, next) => {
      const others = await next()
      if (name !== 'list_agents' || result.isError || others.kind !== 'accept' || !agent) return others
      const value = (result.value as { id: string }[]).filter(({ id }) => !unlisted.get(agent)?.has(id))
      return { kind: 'accept', value }
    })
  }
  unlisted.get(parent)!.add(childId)
}

/** The user's own subagents may fill the host's pool. It keeps no queue, and announces no free place. */
async function whenPoolHasRoom<Started>(begin: () => Promise<Started>, signal: AbortSignal): Promise<Started> {
  for (;;) {
    try {
      return await begin()
    } catch (error) {
      if (codeOf(error) !== 'ACTIVATION_LIMIT_REACHED') throw error
      await delay(POOL_RETRY_MS, undefined, { signal })
    }
  }
}

async function finish(run: Run, signal: AbortSignal): Promise<SubagentResult> {
  let abandon = () => {}
  const abandoned = new Promise<SubagentResult>((resolve) => {
    abandon = () => resolve({ stopReason: 'aborted', output: [] })
  })
  signal.addEventListener('abort', abandon)
  if (signal.aborted) abandon()
  try {
    return await Promise.race([run.result, abandoned])
  } finally {
    signal.removeEventListener('abort', abandon)
    await run.dispose()
  }
}
