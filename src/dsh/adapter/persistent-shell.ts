// Under the `minimal` preset, `bash` or `pwsh` is one shell that lives on between calls.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { statOf } from '../../repo/files.ts'
import { callTool } from './nested-call.ts'

/** The host's other shell tools start a process for each call, in the folder that the call names. */
export const isPersistent = ({ parameters, output }: ToolDefinition): boolean =>
  !Object.hasOwn(parameters.properties ?? {}, 'workdir') && (output.schema as { type?: string }).type === 'string'

/** A command, the same in Bash and PowerShell, that prints `expansion` where nothing else in a result can mimic it. */
export function probe(expansion: string) {
  const mark = `<${randomUUID()}>`
  return {
    command: `echo "${mark}${expansion}${mark}"`,
    /** The host may add lines of its own after the output. */
    read(text: string): { readonly before: string; readonly value?: string } {
      const [before = '', value, after] = text.split(mark)
      return { before, value: after === undefined ? undefined : value }
    },
  }
}

const openProbes = new Set<string>()

/** The guard lets its own question pass, or it would ask where that one runs too. */
export const isDirectoryProbe = (command: string): boolean => openProbes.has(command)

/** Where the caller's persistent shell stands now. Only the shell knows: the host keeps no record of a `cd`. */
export async function askShellForDirectory(ctx: Context, caller: ToolExecution): Promise<string | undefined> {
  const { command, read } = probe('$PWD')
  openProbes.add(command)
  const result = await callTool(ctx, caller, caller.name, { command }).finally(() => openProbes.delete(command))
  const directory = result.isError ? undefined : read(String(result.value)).value
  return directory && statOf(directory)?.isDirectory() ? directory : undefined
}
