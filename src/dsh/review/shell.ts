import type { Context } from '@deepseek-ai/cordis'
import type { JobId } from '@deepseek-ai/dsh-jobs'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { frontEnds } from '../../guard/shells.ts'
import type { Shell, ShellResult } from '../../review/evidence/check.ts'
import { Failure } from '../../text/failure.ts'
import { collectJob, killJob } from '../adapter/jobs.ts'
import { callTool } from '../adapter/nested-call.ts'
import { isPersistent, probe } from '../adapter/persistent-shell.ts'

interface Stream {
  readonly text: string
  readonly truncated: boolean
}

/** What the host's `bash` and `pwsh` return. In DSH 0.2, a command that times out is promoted to a job. */
type ShellValue =
  | { readonly kind: 'background' | 'promoted'; readonly jobId: JobId; readonly output?: string }
  | ({ readonly kind: 'foreground'; readonly stdout: Stream; readonly stderr: Stream } & Omit<
      ShellResult,
      'output' | 'truncated'
    >)

const CUT_SHORT = { exitCode: null, timedOut: true, aborted: false, truncated: false }

const MAY_WRITE = { en: 'PowerShell may do more with it than read', zh: '它在 PowerShell 中可能不止于读取' }

/** Runs `command` in `cwd` without moving the shell, and leaves its exit code in `$code`. */
const inFolder = {
  bash: (command: string, cwd: string) => `(cd ${cwd} && exec bash -c ${command}); code=$?`,
  pwsh: (command: string, cwd: string) =>
    `Push-Location -LiteralPath ${cwd}; & (Get-Process -Id $PID).Path -NoProfile -Command ${command}; $code = $LASTEXITCODE; Pop-Location`,
}

/** The shell tool of the calling agent, so that guards, approval and the sandbox apply as to any other command. */
export function callersShell(ctx: Context, exec: ToolExecution): Shell {
  const { agent } = exec
  const chosen = ctx.bail('gitkeel/shell-tool', agent)
  const name = chosen?.name ?? (ctx.tools.get('bash', agent) ? 'bash' : 'pwsh')
  const frontEnd = frontEnds[name]()

  async function call(args: object, signal?: AbortSignal): Promise<unknown> {
    const result = await callTool(ctx, exec, name, { ...args, ...chosen?.arguments }, signal)
    if (result.isError) throw new Error(result.error.message)
    return result.value
  }

  async function runOnce(command: string, workdir: string, timeoutMs: number): Promise<ShellResult> {
    const value = (await call({ command, workdir, timeoutMs, description: 'Gather review evidence' })) as ShellValue
    if (value.kind !== 'foreground') {
      const collected = collectJob(ctx, value.jobId, agent!)
      killJob(ctx, value.jobId, agent!)
      await collected
      return { ...CUT_SHORT, output: value.output ?? '' }
    }
    const { exitCode, timedOut, aborted, stdout, stderr } = value
    return {
      exitCode,
      timedOut,
      aborted,
      truncated: stdout.truncated || stderr.truncated,
      output: stdout.text + stderr.text,
    }
  }

  /** The `minimal` preset keeps one shell alive. It takes no folder and no time limit, and returns only text. */
  async function runInPersistentShell(command: string, cwd: string, timeoutMs: number): Promise<ShellResult> {
    const timeout = AbortSignal.timeout(timeoutMs)
    const status = probe('$code')
    const wrapped = `${inFolder[name](frontEnd.quote(command), frontEnd.quote(cwd))}; ${status.command}`
    try {
      const text = String(await call({ command: wrapped }, AbortSignal.any([exec.signal, timeout])))
      const { before: output, value } = status.read(text)
      const exitCode = value ? Number(value) : null
      return { exitCode, timedOut: false, aborted: false, truncated: text.includes('<response clipped>'), output }
    } catch (error) {
      if (timeout.aborted) return { ...CUT_SHORT, output: '' }
      throw error
    }
  }

  const tool = ctx.tools.get(name, agent)
  if (!tool) {
    throw new Failure({
      en: 'This agent has no shell tool to run evidence commands with.',
      zh: '此智能体没有可用来运行取证命令的 shell 工具。',
    })
  }
  return {
    readOnly: ctx.gitkeel.sandbox(agent).mode === 'read-only',
    objectionTo: (command) => (name === 'bash' || frontEnd.isReadOnly(command) ? undefined : MAY_WRITE),
    run: isPersistent(tool) ? runInPersistentShell : runOnce,
  }
}
