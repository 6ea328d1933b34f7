// Follows the terminals that an agent opens: where each stands, and what has been typed but not yet entered.
import { execFile } from 'node:child_process'
import { readFile, realpath } from 'node:fs/promises'
import { promisify } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { normalizePath } from '../../analysis/path.ts'
import { textArgument } from './watched-call.ts'

export interface Terminal {
  readonly pid?: number
  readonly openedIn: string
  pending: string
}

const LINE_ENDS = ['\n', '\r', '\u0003', '\u0015']

/** The text since the last Enter, Ctrl-C or Ctrl-U. */
const lastLine = (text: string): string => text.slice(Math.max(...LINE_ENDS.map((end) => text.lastIndexOf(end))) + 1)

export function followTerminals(ctx: Context): (exec: ToolExecution) => Terminal | undefined {
  const byAgent = new WeakMap<Agent, Map<string | undefined, Terminal>>()
  const terminalOf = (exec: ToolExecution) =>
    exec.agent && byAgent.get(exec.agent)?.get(textArgument(exec, 'sessionId'))

  ctx.on('tools/result', (exec, result) => {
    const { name, agent } = exec
    if (result.isError || !agent || !name.startsWith('terminal_')) return
    const terminal = terminalOf(exec)
    if (name === 'terminal_open') {
      const { sessionId, pid } = result.value as { sessionId: string; pid?: number }
      const openedIn = normalizePath(textArgument(exec, 'cwd') ?? '.', ctx.gitkeel.directory(agent))
      byAgent.set(agent, (byAgent.get(agent) ?? new Map()).set(sessionId, { pid, openedIn, pending: '' }))
    } else if (name === 'terminal_send' && terminal) {
      const { text, submit = true } = exec.arguments as { text: string; submit?: boolean }
      terminal.pending = submit ? '' : lastLine(terminal.pending + text)
    } else if (name === 'terminal_close') {
      byAgent.get(agent)?.delete(textArgument(exec, 'sessionId'))
    }
  })
  return terminalOf
}

const output = async (program: string, ...args: string[]) => (await promisify(execFile)(program, args)).stdout

/** The working directory of whatever reads the terminal now, which may be a shell inside a sandbox or another shell. */
async function foregroundDirectory(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') {
    const stat = await readFile(`/proc/${pid}/stat`, 'utf8')
    // After the name in parentheses: state, parent, group, session, terminal, and the terminal's foreground group.
    return realpath(`/proc/${stat.slice(stat.lastIndexOf(')') + 2).split(' ')[5]}/cwd`)
  }
  const leader = await output('/bin/ps', '-o', 'tpgid=', '-p', String(pid))
  return /^n(.*)/m.exec(await output('/usr/sbin/lsof', '-a', '-d', 'cwd', '-Fn', '-p', leader.trim()))?.[1]
}

/** Typing a question into the terminal could reach a REPL or an editor, so the system is asked. Windows cannot tell. */
export async function directoryOf({ pid, openedIn }: Terminal): Promise<string> {
  if (pid === undefined || process.platform === 'win32') return openedIn
  return (await foregroundDirectory(pid).catch(() => undefined)) ?? openedIn
}
