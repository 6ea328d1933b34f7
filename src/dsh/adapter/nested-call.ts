import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { need } from './services.ts'

/** Late DSH 0.2, which takes calls in batches. */
interface BatchingTools {
  selectExecutor: unknown
  execute(batch: {
    calls: { type: 'tool-call'; id: string; name: string; arguments: string }[]
    agent: ToolExecution['agent']
    signal: AbortSignal
  }): Promise<{ results: [{ result: ToolExecutionResult }] }>
}

/** Calls a tool from inside another, as the same agent and through the host's guards, approval and sandbox. */
export async function callTool(
  ctx: Context,
  caller: ToolExecution,
  name: string,
  args: object,
  signal = caller.signal,
): Promise<ToolExecutionResult> {
  const tools = need(ctx, 'tools')
  const { agent, rootCallId, token: parent } = caller
  const callId = `${caller.callId}:${randomUUID()}` as ToolExecution['callId']
  if (!('selectExecutor' in tools)) {
    return tools.execute({ callId, rootCallId, parent, name, arguments: args, agent, signal })
  }
  const call = { type: 'tool-call', id: callId, name, arguments: JSON.stringify(args) } as const
  const { results } = await (tools as unknown as BatchingTools).execute({ calls: [call], agent, signal })
  return results[0].result
}
