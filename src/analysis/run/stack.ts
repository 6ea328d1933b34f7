import type { Statement } from '../../syntax/nodes/index.ts'
import type { ShellState } from '../state/shell-state.ts'
import { summarise } from './summarise.ts'
import { inSubshell } from './subshell.ts'

/** A loop around a very deep statement would postpone it at every pass, and each copy would run its own loops. */
const MAX_POSTPONEMENTS = 2

/**
 * Leaves very deep work until the stack has unwound. It still starts from the present state, but to the statements
 * after it, its effects are unknown.
 */
export function postpone(shell: ShellState, statements: readonly Statement[], action: () => void): void {
  if (!shell.log.reachable) return
  const start = shell.log.checkpoint()
  summarise(shell, statements)
  const subject = statements[0] ?? statements
  const count = (shell.rare.postponements.get(subject) ?? 0) + 1
  shell.rare.postponements.set(subject, count)
  if (count > MAX_POSTPONEMENTS) return
  const { context, descriptors, nesting, errexitSuppressed, place } = shell
  const { process } = shell.variables
  shell.afterUnwinding.push(() => {
    shell.log.rewind(start)
    Object.assign(shell, { context, descriptors, nesting, errexitSuppressed, place })
    shell.variables.process = process
    shell.paths.explore({ kind: 'postponed' }, () => inSubshell(shell, action))
  })
}
