// Which tool calls the guard judges, and what command each stands for.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { mayRun } from '../analysis/prefilter.ts'
import { asGitBashReads } from '../git-bash/line-ends.ts'
import { ruleSetWith } from '../guard/rule-set.ts'
import type { GuardSettings } from '../guard/settings.ts'
import type { InspectOptions } from '../inspect.ts'
import { parse } from '../syntax/parse.ts'
import { quote } from '../syntax/quote.ts'
import { askShellForDirectory, isPersistent } from './adapter/persistent-shell.ts'

export interface WatchedCall extends Pick<InspectOptions, 'shell' | 'terminal'> {
  readonly command: string
  /** As the model gave it, so it may be relative to the session's directory. */
  readonly workdir?: string
}

/** DSH 0.2 makes worktrees with these, without a shell. */
const WORKTREE_TOOLS = ['create_worktree', 'enter_worktree']

/** The host has not validated the arguments yet, and will itself refuse one that is not text. */
function textArgument({ arguments: args }: ToolExecution, key: string): string | undefined {
  const value = (args as Record<string, unknown> | null | undefined)?.[key]
  return typeof value === 'string' ? value : undefined
}

function worktreeCommand(exec: ToolExecution): string {
  const operands = [textArgument(exec, 'name') || 'new-worktree', textArgument(exec, 'from') || 'HEAD']
  return `git worktree add -- ${operands.map(quote).join(' ')}`
}

/** `pwsh` and the host's worktree tools are watched whatever `tools` lists: only the rule `worktree` applies to them. */
export function watchedCall(exec: ToolExecution, { enforce, tools }: GuardSettings): WatchedCall | undefined {
  if (!enforce) return undefined
  const { name } = exec
  if (WORKTREE_TOOLS.includes(name)) return { command: worktreeCommand(exec) }
  if (name !== 'pwsh' && !tools.includes(name)) return undefined

  const command = textArgument(exec, name === 'terminal_send' ? 'text' : 'command') ?? textArgument(exec, 'text')
  if (command === undefined) return undefined
  return {
    command: name === 'bash' && process.platform === 'win32' ? asGitBashReads(command) : command,
    shell: name === 'pwsh' ? 'pwsh' : 'bash',
    terminal: name === 'terminal_send',
    workdir: textArgument(exec, 'workdir'),
  }
}

/** A persistent shell may have left the session's directory in an earlier call, for another repository. */
export async function locate(ctx: Context, exec: ToolExecution, call: WatchedCall): Promise<WatchedCall> {
  // Finding a tool takes the host longer than parsing a usual command takes us.
  const bash = exec.name === 'bash' && needsJudging(call.command) && ctx.tools.get('bash', exec.agent)
  return bash && isPersistent(bash) ? { ...call, workdir: await askShellForDirectory(ctx, exec) } : call
}

const needsJudging = (command: string): boolean => mayRun(parse(command), ruleSetWith([]).programs)
