import type { ShellState } from '../../analysis/state/shell-state.ts'
import { call } from './commands.ts'
import { evaluate } from './expressions.ts'
import { type Edition, type Runner, PsSession } from './session.ts'
import { runStatements } from './statements.ts'

const RUNNER: Runner = { run: runStatements, evaluate, call }

export const openSession = (shell: ShellState, edition: Edition): PsSession => new PsSession(shell, edition, RUNNER)
