// Which tool calls carry a command, and what it is.
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { InspectOptions } from '../../inspect.ts'
import { quote } from '../../syntax/quote.ts'
import { asGitBashReads } from '../../text/line-ends.ts'

export interface WatchedCall extends Pick<InspectOptions, 'shell' | 'terminal'> {
  readonly command: string
}

/** DSH 0.2 makes worktrees with these, without a shell. */
const WORKTREE_TOOLS = ['create_worktree', 'enter_worktree']

/** The host has not validated the arguments yet, and will itself refuse one that is not text. */
export function textArgument({ arguments: args }: ToolExecution, key: string): string | undefined {
  const value = (args as Record<string, unknown> | null | undefined)?.[key]
  return typeof value === 'string' ? value : undefined
}

function worktreeCommand(exec: ToolExecution): string {
  const operands = [textArgument(exec, 'name') || 'new-worktree', textArgument(exec, 'from') || 'HEAD']
  return `git worktree add -- ${operands.map(quote).join(' ')}`
}

/** Under full access the host lets an agent switch plugins off unasked. The rule `tamper` knows that as a command. */
function pluginCommand(exec: ToolExecution): WatchedCall | undefined {
  const removes = textArgument(exec, 'action') === 'remove_bundle' || Object(exec.arguments).enabled === false
  const isOurs = /(?:^|[:/-])gitkeel$/.test(textArgument(exec, 'target') ?? '')
  return removes && isOurs ? { command: 'gitkeel uninstall dsh' } : undefined
}

/** `pwsh` and the host's worktree and plugin tools are watched whatever `tools` lists. */
export function watchedCall(exec: ToolExecution, tools: readonly string[]): WatchedCall | undefined {
  const { name } = exec
  if (WORKTREE_TOOLS.includes(name)) return { command: worktreeCommand(exec) }
  if (name === 'plugin_manager') return pluginCommand(exec)
  if (name !== 'pwsh' && !tools.includes(name)) return undefined

  const terminal = name === 'terminal_send'
  const command = textArgument(exec, terminal ? 'text' : 'command') ?? textArgument(exec, 'text')
  if (command === undefined) return undefined
  const onWindows = process.platform === 'win32'
  return {
    command: name === 'bash' && onWindows ? asGitBashReads(command) : command,
    shell: name === 'pwsh' || (terminal && onWindows) ? 'pwsh' : 'bash',
    terminal,
  }
}
