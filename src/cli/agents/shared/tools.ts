import { basename, dirname, join } from 'node:path'
import type { ShellName } from '../../../guard/shells.ts'
import { commonDirectory, discover } from '../../../repo/discover.ts'
import { findExecutable } from '../../../repo/executable.ts'
import { readText } from '../../../repo/files.ts'
import { withSlashes } from '../../../repo/system.ts'
import { quote } from '../../../syntax/quote.ts'
import type { AgentProcess, ToolCommand, ToolReader } from '../agent.ts'

/** A tool whose argument `command` goes to a shell. `folderKey` names the argument that says where. */
export function shellTool({ folderKey, shell }: { folderKey?: string; shell?: ShellName } = {}): ToolReader {
  return ({ command, ...input }) => {
    if (typeof command !== 'string') throw new TypeError('tool_input.command is not a string')
    return { command, folder: folderKey && input[folderKey], shell }
  }
}

/** The dialect of the shell at `path`, if it is one that gitkeel reads. */
export function dialectOf(path: unknown): ShellName | undefined {
  return /^(bash|zsh|pwsh|powershell)\b/.exec(basename(String(path)).toLowerCase())?.[1] as ShellName | undefined
}

/** Agents take PowerShell 7 where it is installed. Windows itself has only 5.1, which passes quotes on differently. */
const windowsShell = (env: NodeJS.ProcessEnv): ShellName => (findExecutable('pwsh', env) ? 'pwsh' : 'powershell')

/** What an agent falls back on when the user's shell is one that it does not support. */
export const systemShell = ({ env, platform }: AgentProcess): ShellName =>
  platform === 'win32' ? windowsShell(env) : platform === 'darwin' ? 'zsh' : 'bash'

/** For an agent that uses Bash whatever the user's shell, except on Windows. */
export const bashOrWindowsShell = ({ env, platform }: AgentProcess): ShellName =>
  platform === 'win32' ? windowsShell(env) : 'bash'

/** An agent's own tool for making a worktree in `folder`, as the git command that does the same. */
export function worktreeAddition(folder: string, name: unknown): ToolCommand {
  const path = withSlashes(join(folder, typeof name === 'string' ? name : '.'))
  return { command: `git worktree add ${quote(path)}`, shell: 'bash' }
}

/** An agent's own tool for removing the worktree around `folder` with its branch, as git commands. */
export function worktreeRemoval(
  folder: string,
  discards: { files: boolean; commits: boolean },
): ToolCommand | undefined {
  const worktree = discover({ directory: withSlashes(folder) })
  const isLinked = worktree && readText(`${worktree.gitDir}/commondir`) !== undefined
  if (!isLinked) return undefined
  const branch = /^ref: refs\/heads\/(.+)/.exec(readText(`${worktree.gitDir}/HEAD`) ?? '')?.[1]
  const removal = `git worktree remove ${discards.files ? '--force ' : ''}${quote(worktree.root)}`
  const main = quote(dirname(commonDirectory(worktree)))
  const deletion = discards.commits && branch ? `; git -C ${main} branch -D ${quote(branch)}` : ''
  return { command: removal + deletion, folder: worktree.root, shell: 'bash' }
}
