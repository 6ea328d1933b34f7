import { CommanderError, type Command } from 'commander'
import { Failure } from '../text/failure.ts'
import { say, warn } from './output.ts'

/** Exit code 1 always means a finding, so a wrong call and a crash both end in 2. */
export function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
    return
  }
  // A failed system call names its cause and its path. Anything else is a bug, for which the stack helps.
  const { syscall, message, stack } = error as NodeJS.ErrnoException
  warn(error instanceof Failure ? say(error.text) : String((syscall ? message : stack) ?? error))
  process.exitCode = 2
}

export function runProgram(program: Command): void {
  // A reader such as `head` may leave early, which changes no verdict.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => void (error.code === 'EPIPE' || fail(error)))
  process.stderr.on('error', () => {})
  try {
    program.parse()
  } catch (error) {
    fail(error)
  }
}
