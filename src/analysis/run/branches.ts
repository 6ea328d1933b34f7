import type { AndOr, Case, If, Statement } from '../../syntax/nodes/index.ts'
import { type Answer, anyOf, not } from '../answer.ts'
import { matches } from '../expand/pattern.ts'
import { expandPattern, expandText } from '../expand/words.ts'
import type { Junction } from '../state/junction.ts'
import type { Shell } from '../state/shell.ts'

/** Goes on where the last status is `wanted`, and sends the path on which it is not to `otherwise`. */
export function split(shell: Shell, wanted: Answer, otherwise: Junction): void {
  const { status } = shell
  if (!shell.timeline.reachable || status === wanted) return
  shell.status = not(wanted)
  if (status !== 'maybe') return otherwise.jump()
  otherwise.arrive()
  shell.status = wanted
}

const statusToPass = (operator: '&&' | '||'): Answer => (operator === '&&' ? 'yes' : 'no')

/** Commands that a script expects to work, unless it says what to do when they fail. */
const ROUTINE = new Set('cd pushd popd mkdir touch cp mv rm chmod cat tee echo printf :'.split(' '))

const isRoutine = (node: Statement): boolean => node.kind === 'command' && ROUTINE.has(node.words[0]?.text ?? '')

/**
 * Follows the path that runs the last command, and returns those that skip it. From the operator at `trustedFrom` on,
 * routine commands are taken to succeed.
 */
function runChain(shell: Shell, { commands, operators }: AndOr, trustedFrom = Infinity): Junction {
  let skipping = shell.junction()
  shell.run([commands[0]!])
  for (const [nth, operator] of operators.entries()) {
    const turns = nth > 0 && operator !== operators[nth - 1]
    const skipped = skipping
    // Keeping success and failure apart costs as much as they differ, at every turn.
    if (turns && !shell.budget.hasFuel) skipped.merge()
    if (turns) skipping = shell.junction()
    const trusted = nth >= trustedFrom && isRoutine(commands[nth]!)
    if (!trusted) split(shell, statusToPass(operator), skipping)
    if (turns) skipped.merge()
    shell.run([commands[nth + 1]!])
  }
  return skipping
}

/** `$(cd app && cat message)` is not meant as a way to get an empty message, so that path is left out. */
export function runAndOr(shell: Shell, node: AndOr): void {
  runChain(shell, node, node.operators.lastIndexOf('||') + 1).merge()
  if (shell.status === 'yes' && node.commands.some(isRoutine)) shell.status = 'maybe'
}

/** Runs a condition. It goes on where the status is `wanted`, and returns the other paths. */
export function decide(shell: Shell, condition: readonly Statement[], wanted: Answer): Junction {
  const last = condition.at(-1)
  // In `if a && x=1; then`, the body is reached only by the path that made the assignment.
  const chained = last?.kind === 'and-or' && statusToPass(last.operators.at(-1)!) === wanted
  shell.run(chained ? condition.slice(0, -1) : condition)
  const otherwise = chained ? runChain(shell, last) : shell.junction()
  split(shell, wanted, otherwise)
  return otherwise
}

export function runIf(shell: Shell, node: If): void {
  const end = shell.junction()
  for (const { condition, body } of node.branches) {
    const otherwise = decide(shell, condition, 'yes')
    shell.run(body)
    end.arrive()
    otherwise.resume()
  }
  if (node.otherwise.length > 0) shell.run(node.otherwise)
  else shell.status = 'yes'
  end.merge()
}

export function runCase(shell: Shell, node: Case): void {
  const subject = expandText(shell, node.subject)
  const end = shell.junction()
  const fallingThrough = shell.junction()
  for (const { patterns, body, terminator } of node.items) {
    const unmatched = shell.junction()
    if (shell.timeline.reachable) {
      const answers = patterns.map((pattern) => matches(subject, expandPattern(shell, pattern), shell.budget))
      shell.status = shell.isOn('nocasematch') ? 'maybe' : anyOf(answers)
      split(shell, 'yes', unmatched)
    }
    fallingThrough.merge()
    shell.run(body)
    const next = terminator === ';&' ? fallingThrough : terminator === ';;&' ? unmatched : end
    next.arrive()
    unmatched.resume()
  }
  shell.status = 'yes'
  fallingThrough.merge()
  end.merge()
}
