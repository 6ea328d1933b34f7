import { randomUUID } from 'node:crypto'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, resolve, sep } from 'node:path'
import { digest } from '../../repo/digest.ts'
import { pathInside } from '../../repo/system.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { referredRun, type RunRef } from '../pipeline/start.ts'
import { recapture } from '../project.ts'
import type { Session } from '../session.ts'
import { objectionTo } from './read-only.ts'

const MAX_COMMAND_LENGTH = 65_536
const MAX_OUTPUT_LENGTH = 65_536
const TIMEOUT_MS = { min: 1000, max: 600_000 }

export interface CheckRequest extends RunRef {
  readonly command: string
  readonly cwd?: string | undefined
  readonly timeoutMs?: number | undefined
}

export interface ShellResult {
  readonly exitCode: number | null
  readonly timedOut: boolean
  readonly aborted: boolean
  readonly truncated: boolean
  readonly output: string
}

/** The caller's own shell tool, with its guards and its sandbox. The review never starts a command itself. */
export interface Shell {
  readonly readOnly: boolean
  /** Set by a shell that is not Bash, where the same words may do more than read. */
  objectionTo?(command: string): Message | undefined
  run(command: string, cwd: string, timeoutMs: number): Promise<ShellResult>
}

/** Runs a command against the code that a run reviewed, and records a receipt. */
export async function runCheck(session: Session, shell: Shell, request: CheckRequest) {
  const { project, settings } = session
  const { command, timeoutMs = settings.commandTimeoutMs } = request
  if (command.trim() === '' || command.length > MAX_COMMAND_LENGTH) {
    throw new Failure({
      en: `The command must have 1 to ${MAX_COMMAND_LENGTH} characters.`,
      zh: `命令须有 1 至 ${MAX_COMMAND_LENGTH} 个字符。`,
    })
  }
  if (timeoutMs < TIMEOUT_MS.min || timeoutMs > TIMEOUT_MS.max) {
    throw new Failure({
      en: `timeoutMs must be from ${TIMEOUT_MS.min} to ${TIMEOUT_MS.max}.`,
      zh: `timeoutMs 须在 ${TIMEOUT_MS.min} 至 ${TIMEOUT_MS.max} 之间。`,
    })
  }
  const run = referredRun(session, request)
  const { root } = project.checkout
  const cwd = directoryIn(root, request.cwd ?? '.')

  const objection = objectionTo(command, (path) => staysInside(root, cwd, path)) ?? shell.objectionTo?.(command)
  if (objection && shell.readOnly) {
    throw new Failure({
      en: `This session is read-only, and ${objection.en}. Nothing ran.`,
      zh: `当前会话为只读，而${objection.zh}。未运行任何命令。`,
    })
  }
  if (objection) {
    await session
      .confirm({
        en: `Run this in ${cwd}, as evidence for a review?\n${command}`,
        zh: `在 ${cwd} 中运行以下命令，作为审查证据吗？\n${command}`,
      })
      .catch((error: Error) => {
        throw new Failure({
          en: `Nothing ran. The command needs approval because ${objection.en}. ${error.message}`,
          zh: `未运行任何命令。此命令需要批准，因为${objection.zh}。${error.message}`,
        })
      })
  }
  if (!(await recapture(project, run))) {
    throw new Failure({
      en: 'The code has changed since this run. Nothing ran.',
      zh: '代码在此次审查之后已有改动。未运行任何命令。',
    })
  }

  const began = performance.now()
  const { exitCode, timedOut, aborted, ...result } = await shell.run(command, cwd, timeoutMs)
  const durationMs = Math.round(performance.now() - began)
  const stale = !(await recapture(project, run))
  const truncated = result.truncated || result.output.length > MAX_OUTPUT_LENGTH
  const output = result.output.slice(-MAX_OUTPUT_LENGTH)
  const ok = exitCode === 0 && !timedOut && !aborted && !truncated && !stale

  const receiptId = randomUUID()
  const data = { receiptId, runId: run.runId, command: digest(command), output: digest(output), exitCode, ok }
  project.ledger.append(() => ({ type: 'command-run', data }))
  return { ok, exitCode, timedOut, aborted, truncated, stale, durationMs, output, receiptId }
}

function directoryIn(root: string, cwd: string): string {
  const path = resolve(root, cwd)
  if (existsSync(path) && statSync(path).isDirectory() && staysInside(root, root, path)) return realpathSync(path)
  throw new Failure({
    en: `cwd must be a folder in ${root}, and "${cwd}" is not.`,
    zh: `cwd 须是 ${root} 之内的目录，而“${cwd}”不是。`,
  })
}

function staysInside(root: string, cwd: string, path: string): boolean {
  // Joined as text, since the system follows a link before it applies a `..` that comes after.
  const opened = isAbsolute(path) ? path : cwd + sep + path
  return pathInside(root, existsSync(opened) ? realpathSync.native(opened) : resolve(opened)) !== undefined
}
