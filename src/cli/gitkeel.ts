#!/usr/bin/env node
import { CommanderError } from 'commander'
import { Failure } from './failure.ts'
import { say, warn } from './output.ts'
import { createProgram } from './program.ts'

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
  process.exit()
})

/** Exit code 1 always means a finding, so a wrong call and a crash both end in 2. */
function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
    return
  }
  warn(error instanceof Failure ? say(error.text) : String((error as Error).stack ?? error))
  process.exitCode = 2
}

createProgram().parseAsync().catch(fail)
