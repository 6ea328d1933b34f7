import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentResult, SubagentRuntime } from '@deepseek-ai/dsh-subagent'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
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

const ANSWER_TOOL = 'structured_output'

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
  const release = need(ctx, 'tools').guard(({ agent, name }) =>
    agent?.id === childId && !allowed.includes(name) ? `This task may use only: ${allowed.join(', ')}.` : undefined,
  )
  try {
    // Early 0.2 reads the fields of `request`, and late 0.2 reads them at the top.
    const spec = { provider, label, childId, signal, delivery: 'caller', request, ...request }
    const activation = await subagents.startActivation(spec)
    childId = activation.childId
    return await finish(activation, signal)
  } finally {
    release()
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
