import { LIMITS } from '../analysis/budget.ts'
import type { Resolution, ResolveOptions } from '../analysis/resolution.ts'
import { interpret, tooLarge } from '../analysis/resolve.ts'
import type { ShellState } from '../analysis/state/shell-state.ts'
import { evaluate } from './run/expressions.ts'
import { invokeBlock, parseOrNote } from './run/script-blocks.ts'
import { type Edition, PsSession } from './run/session.ts'
import { runStatements } from './run/statements.ts'
import { writeVariable } from './run/variables.ts'

export const openSession = (shell: ShellState, edition: Edition): PsSession =>
  new PsSession(shell, edition, { run: runStatements, evaluate })

/** Works out which programs a PowerShell script may run, as `resolve` does for Bash. Runs nothing. */
export function resolvePowerShell(source: string, options: ResolveOptions = {}, edition: Edition = 'core'): Resolution {
  if (source.length > LIMITS.size) return tooLarge(source)
  return interpret(source, options, (shell, runAt) => {
    const block = parseOrNote(shell, shell.context.origin)
    if (!block) return
    const session = openSession(shell, edition)
    const { parameters, begin, process, body } = block.node
    if (parameters.length + begin.length + process.length > 0)
      return runAt(block.node, () => invokeBlock(session, block, {}))
    writeVariable(session, 'args', [])
    for (const statement of body) runAt(statement, () => session.run([statement]))
  })
}
