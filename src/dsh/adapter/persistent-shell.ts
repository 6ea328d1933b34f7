// Under the `minimal` preset, `bash` is one shell that lives on between calls.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { callTool } from './nested-call.ts'

/** The host's other `bash` starts a process for each call, in the folder that the call names. */
export const isPersistent = ({ parameters }: ToolDefinition): boolean =>
  !Object.hasOwn(parameters.properties ?? {}, 'workdir')

/** Where the caller's persistent shell stands now. Only the shell knows: the host keeps no record of a `cd`. */
export async function askShellForDirectory(ctx: Context, caller: ToolExecution): Promise<string | undefined> {
  const result = await callTool(ctx, caller, 'bash', { command: 'printf "[directory %s]" "$PWD"' })
  return result.isError ? undefined : /\[directory (\/.*)\]/s.exec(String(result.value))?.[1]
}
