import { basename, join } from 'node:path'
import { discover } from '../../../repo/discover.ts'
import { readText } from '../../../repo/files.ts'
import { quote } from '../../../syntax/quote.ts'
import { withSlashes } from '../../paths.ts'
import type { AgentShell, ToolCommand, ToolReader } from '../agent.ts'

/** A tool whose argument `command` goes to a shell. `folderKey` names the argument that says where. */
export function shellTool({ folderKey, shell }: { folderKey?: string; shell?: AgentShell } = {}): ToolReader {
  return ({ command, ...input }) => {
    if (typeof command !== 'string') throw new TypeError('tool_input.command is not a string')
    return { command, folder: folderKey && input[folderKey], shell }
  }
}

/** The dialect of the shell at `path`, if it is one that gitkeel reads. */
export function dialectOf(path: unknown): AgentShell | undefined {
  const name = /^(bash|zsh|pwsh|powershell)\b/i.exec(basename(String(path)))?.[1]?.toLowerCase()
  return name === 'powershell' ? 'pwsh' : (name as AgentShell | undefined)
}

const SYSTEM_SHELLS: Partial<Record<NodeJS.Platform, AgentShell>> = { win32: 'pwsh', darwin: 'zsh' }

/** What an agent falls back on when the user's shell is one that it does not support. */
export const systemShell = (platform: NodeJS.Platform): AgentShell => SYSTEM_SHELLS[platform] ?? 'bash'

/** An agent's own tool for making a worktree in `folder`, as the git command that does the same. */
export function worktreeAddition(folder: string, name: unknown): ToolCommand {
  const path = withSlashes(join(folder, typeof name === 'string' ? name : '.'))
  return { command: `git worktree add ${quote(path)}`, shell: 'bash' }
}

/** An agent's own tool for removing the worktree around `folder` with its branch, as git commands. */
export function worktreeRemoval(folder: string, discardsWork: boolean): ToolCommand | undefined {
  const worktree = discover({ directory: withSlashes(folder) })
  const isLinked = worktree && readText(`${worktree.gitDir}/commondir`) !== undefined
  if (!isLinked) return undefined
  const branch = /^ref: refs\/heads\/(.+)/.exec(readText(`${worktree.gitDir}/HEAD`) ?? '')?.[1]
  const removal = `git worktree remove ${discardsWork ? '--force ' : ''}${quote(worktree.root)}`
  // The branch is judged first, while its repository can still be found from this folder.
  const deletion = discardsWork && branch ? `git branch -D ${quote(branch)}; ` : ''
  return { command: deletion + removal, folder: worktree.root, shell: 'bash' }
}
