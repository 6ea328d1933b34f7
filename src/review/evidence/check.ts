import { randomUUID } from 'node:crypto'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, resolve, sep } from 'node:path'
import { digest } from '../digest.ts'
import { referredRun, type RunRef } from '../pipeline/run.ts'
import { pathInside, recapture } from '../project.ts'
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
  run(command: string, cwd: string, timeoutMs: number): Promise<ShellResult>
}

/** Runs a command against the code that a run reviewed, and records a receipt. */
export async function runCheck(session: Session, shell: Shell, request: CheckRequest) {
  const { project, settings } = session
  const { command, timeoutMs = settings.commandTimeoutMs } = request
  if (command.trim() === '' || command.length > MAX_COMMAND_LENGTH) {
    throw new Error(`The command must have 1 to ${MAX_COMMAND_LENGTH} characters.`)
  }
  if (timeoutMs < TIMEOUT_MS.min || timeoutMs > TIMEOUT_MS.max) {
    throw new Error(`timeoutMs must be from ${TIMEOUT_MS.min} to ${TIMEOUT_MS.max}.`)
  }
  const run = referredRun(session, request)
  const { root } = project.checkout
  const cwd = directoryIn(root, request.cwd ?? '.')

  const objection = objectionTo(command, (path) => staysInside(root, cwd, path))
  if (objection && shell.readOnly) throw new Error(`This session is read-only, and ${objection}. Nothing ran.`)
  if (objection) {
    await session
      .confirm({
        en: `Run this in ${cwd}, as evidence for a review?\n${command}`,
        zh: `在 ${cwd} 中运行以下命令，作为审查证据吗？\n${command}`,
      })
      .catch((error: Error) => {
        throw new Error(`Nothing ran. The command needs approval because ${objection}. ${error.message}`, {
          cause: error,
        })
      })
  }
  if (!(await recapture(project, run))) throw new Error('The code has changed since this run. Nothing ran.')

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
  throw new Error(`cwd must be a folder in ${root}, and "${cwd}" is not.`)
}

function staysInside(root: string, cwd: string, path: string): boolean {
  // Joined as text, since the system follows a link before it applies a `..` that comes after.
  const opened = isAbsolute(path) ? path : cwd + sep + path
  return pathInside(root, existsSync(opened) ? realpathSync.native(opened) : resolve(opened)) !== undefined
}
