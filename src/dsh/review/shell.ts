import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Shell, ShellResult } from '../../review/evidence/check.ts'
import { quote } from '../../syntax/quote.ts'
import { Failure } from '../../text/failure.ts'
import { killJob } from '../adapter/jobs.ts'
import { callTool } from '../adapter/nested-call.ts'
import { isPersistent } from '../adapter/persistent-shell.ts'

interface Stream {
  readonly text: string
  readonly truncated: boolean
}

/** What the host's `bash` returns. */
type BashValue =
  | { readonly kind: 'background'; readonly jobId: string }
  | ({ readonly kind: 'foreground'; readonly stdout: Stream; readonly stderr: Stream } & Omit<
      ShellResult,
      'output' | 'truncated'
    >)

const CUT_SHORT = { exitCode: null, timedOut: true, aborted: false, truncated: false }

/** The `bash` tool of the calling agent, so that guards, approval and the sandbox apply as to any other command. */
export function callersShell(ctx: Context, exec: ToolExecution): Shell {
  async function call(args: object, signal?: AbortSignal): Promise<unknown> {
    const result = await callTool(ctx, exec, 'bash', args, signal)
    if (result.isError) throw new Error(result.error.message)
    return result.value
  }

  async function runOnce(command: string, workdir: string, timeoutMs: number): Promise<ShellResult> {
    const value = (await call({ command, workdir, timeoutMs, description: 'Gather review evidence' })) as BashValue
    if (value.kind === 'background') {
      killJob(ctx, value.jobId, exec.agent!)
      return { ...CUT_SHORT, output: 'The command went to the background and was killed.' }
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
    const wrapped = `(cd ${quote(cwd)} && exec bash -c ${quote(command)}); echo "[status $?]"`
    try {
      const text = String(await call({ command: wrapped }, AbortSignal.any([exec.signal, timeout])))
      const [, output = text, status] = /^(.*)\[status (\d+)\]\s*$/s.exec(text) ?? []
      const exitCode = status === undefined ? null : Number(status)
      return { exitCode, timedOut: false, aborted: false, truncated: text.includes('<response clipped>'), output }
    } catch (error) {
      if (timeout.aborted) return { ...CUT_SHORT, output: '' }
      throw error
    }
  }

  const bash = ctx.tools.get('bash', exec.agent)
  if (!bash) {
    throw new Failure({
      en: 'This agent has no bash tool to run evidence commands with.',
      zh: '此智能体没有可用来运行取证命令的 bash 工具。',
    })
  }
  return {
    readOnly: ctx.gitkeel.sandbox(exec.agent).mode === 'read-only',
    run: isPersistent(bash) ? runInPersistentShell : runOnce,
  }
}
