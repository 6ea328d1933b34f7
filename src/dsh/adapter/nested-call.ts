import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { need } from './services.ts'

interface BatchResult {
  readonly results: readonly [{ readonly result: ToolExecutionResult }]
}

/** Calls a tool from inside another, as the same agent and through the host's guards, approval and sandbox. */
export async function callTool(
  ctx: Context,
  caller: ToolExecution,
  name: string,
  args: object,
  signal = caller.signal,
): Promise<ToolExecutionResult> {
  const { agent, rootCallId, token: parent } = caller
  const callId = `${caller.callId}:${randomUUID()}` as ToolExecution['callId']
  // After 0.2.1 the host takes only batches, and nothing public tells which form it wants. Each reads its own fields.
  const calls = [{ type: 'tool-call', id: callId, name, arguments: JSON.stringify(args) }]
  const request = { callId, rootCallId, parent, name, arguments: args, agent, signal, calls }
  const reply = (await need(ctx, 'tools').execute(request)) as ToolExecutionResult | BatchResult
  return 'results' in reply ? reply.results[0].result : reply
}
