import type { Shell } from '../state/shell.ts'
import { inSubshell } from './subshell.ts'

/** Each level takes some twenty frames of JavaScript's stack, which may be small in a browser. */
const MOST_LEVELS_ON_STACK = 120
/** Loops around deep work reach it again and again, and would multiply with the loops inside it. */
const MOST_POSTPONEMENTS = 2

/**
 * Runs `action` one level deeper. Very deep work is left until the stack has unwound: it still starts from the
 * present state, but its output is unknown and its effects on variables are lost.
 */
export function withStackRoom(shell: Shell, subject: object, action: () => void): void {
  if (shell.stackDepth < MOST_LEVELS_ON_STACK) {
    shell.stackDepth++
    action()
    shell.stackDepth--
    return
  }
  if (!shell.timeline.reachable) return
  shell.printUnknown()
  shell.status = 'maybe'
  const count = (shell.postponements.get(subject) ?? 0) + 1
  shell.postponements.set(subject, count)
  if (count > MOST_POSTPONEMENTS) return
  const { context, descriptors, nesting } = shell
  const { process } = shell.variables
  const time = shell.timeline.now
  shell.afterUnwinding.push(() => {
    shell.timeline.rewind(time)
    Object.assign(shell, { context, descriptors, nesting })
    shell.variables.process = process
    shell.chooser.explore({ kind: 'postponed' }, () => inSubshell(shell, action))
  })
}
