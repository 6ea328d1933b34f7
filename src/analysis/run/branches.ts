import type { AndOr, Case, CaseItem, If, Statement, WordPart } from '../../syntax/nodes/index.ts'
import { literalOf } from '../../syntax/words.ts'
import { type Answer, anyOf, not } from '../answer.ts'
import { matches } from '../expand/pattern.ts'
import { expandPattern, expandText } from '../expand/words.ts'
import { factsOf } from '../programs/facts.ts'
import type { Stream } from '../state/files.ts'
import type { JoinPoint } from '../state/join-point.ts'
import type { ShellState } from '../state/shell-state.ts'
import type { Outcomes } from '../state/state-log.ts'
import { lastGap, type Template } from '../template.ts'
import { summarise, summarisableCount } from './summarise.ts'

/** Goes on where the last status is `wanted`, and sends the path on which it is not to `otherwise`. */
export function split(shell: ShellState, wanted: Answer, otherwise: JoinPoint): void {
  const { status, log } = shell
  if (!log.reachable || status === wanted) return
  const { status: open, outcomes } = log
  shell.assumeOutcome(wanted === 'no')
  log.status = not(wanted)
  if (status !== 'maybe') return otherwise.jump()
  otherwise.arrive()
  log.outcomes = typeof open === 'string' ? outcomes : open.assume(wanted === 'yes', outcomes)
  log.status = wanted
}

const statusToPass = (operator: '&&' | '||'): Answer => (operator === '&&' ? 'yes' : 'no')

const isRoutine = (node: Statement): boolean => node.kind === 'command' && factsOf(node.words[0]?.text).routine === true

/**
 * Follows the path that runs the last command, and returns those that skip it. From the operator at `trustedFrom` on,
 * routine commands are taken to succeed.
 */
function runChain(shell: ShellState, { commands, operators }: AndOr, trustedFrom = Infinity): JoinPoint {
  const output = shell.descriptors.output
  let skipping = shell.joinPoint()
  let beforeTrust: Outcomes | undefined
  let printed = output?.alternatives
  shell.runWithoutErrexit([commands[0]!])
  for (let nth = 1; nth < commands.length; nth++) {
    const count = summarisableCount(shell, commands, nth)
    if (count > 0) {
      skipping.merge()
      summarise(shell, commands.slice(nth, nth + count))
      nth += count
    }
    const [operator, command] = [operators[nth - 1]!, commands[nth]!]
    const turns = nth > 1 && operator !== operators[nth - 2]
    const skipped = skipping
    // Where `&&` and `||` alternate, the paths that succeeded and failed are kept apart, which costs fuel.
    if (turns && !shell.budget.hasFuel) skipped.merge()
    if (turns) skipping = shell.joinPoint()
    const trusted = nth > trustedFrom && isRoutine(commands[nth - 1]!)
    if (trusted) {
      beforeTrust ??= shell.log.outcomes
      shell.assumeOutcome(true)
    } else split(shell, statusToPass(operator), skipping)
    if (output && printed && operator === '||' && printsFallback(command)) dropUnknownOutput(shell, output, printed)
    if (turns) skipped.merge()
    printed = output?.alternatives
    if (nth < operators.length) shell.runWithoutErrexit([command])
    else shell.run([command])
  }
  // Only the rest of the chain may rely on a routine command's success. The statements after the chain may not.
  if (beforeTrust) shell.log.outcomes = beforeTrust.commonStart(shell.log.outcomes)
  return skipping
}

/** An `echo ''` only hides a failure: the script does not mean to use an empty text. */
function printsFallback(node: Statement): boolean {
  if (node.kind !== 'command' || node.redirects.length > 0) return false
  const [name, ...words] = node.words.map(literalOf)
  return (name === 'echo' || name === 'printf') && words.some((word) => word !== '' && word !== '-n')
}

/** In `$(tool || echo fallback)`, the tool is expected to print nothing when it fails. */
function dropUnknownOutput(shell: ShellState, output: Stream, before: readonly Template[]): void {
  if (!shell.log.reachable || output.alternatives === before) return
  shell.log.update(output, (text) => {
    if (!shell.budget.affordsText(text.length)) return text
    const line = text.endsWith('\n') ? text.slice(0, -1) : text
    const gap = lastGap(line)
    return gap && before.includes(line.slice(0, -gap.length)) ? line.slice(0, -gap.length) : text
  })
}

/** `$(cd app && cat message)` is not meant as a way to get an empty message, so that path is left out. */
export function runAndOr(shell: ShellState, node: AndOr): void {
  runChain(shell, node, node.operators.lastIndexOf('||') + 1).merge()
  if (shell.status === 'yes' && node.commands.some(isRoutine)) shell.status = 'maybe'
}

/**
 * Runs a test for each value that it may read. It goes on from the join of the paths that pass, and returns that of the
 * others. So each body runs once, and in it a variable has only the values that lead there.
 */
function partition(shell: ShellState, subject: Statement | CaseItem, test: () => JoinPoint): JoinPoint {
  let otherwise: JoinPoint | undefined
  shell.paths.explore(subject, () => {
    const failed = test()
    if (otherwise) failed.leadTo(otherwise)
    else otherwise = failed
  })
  return otherwise!
}

/** Runs a condition. It goes on where the status is `wanted`, and returns the other paths. */
export function decide(shell: ShellState, condition: readonly Statement[], wanted: Answer): JoinPoint {
  const last = condition.at(-1)
  if (!last || !shell.log.reachable) return shell.joinPoint()
  // In `if a && x=1; then`, the body is reached only by the path that made the assignment.
  const chained = last.kind === 'and-or' && statusToPass(last.operators.at(-1)!) === wanted
  return partition(shell, last, () => {
    shell.runWithoutErrexit(chained ? condition.slice(0, -1) : condition)
    shell.errexitSuppressed++
    const otherwise = chained ? runChain(shell, last) : shell.joinPoint()
    shell.errexitSuppressed--
    split(shell, wanted, otherwise)
    return otherwise
  })
}

export function runIf(shell: ShellState, node: If): void {
  const end = shell.joinPoint()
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

/** zsh's `{ a } always { b }`, in which `b` runs even after `a` has left by `return` or `break`. */
export function runAlways(shell: ShellState, [tried, always]: readonly Statement[]): void {
  const before = shell.joinPoint()
  before.arrive()
  shell.run([tried!])
  const { reachable, status } = shell.log
  if (!reachable) before.resume()
  shell.run([always!])
  shell.log.status = status
  shell.log.reachable &&= reachable
}

/** Whether expanding it again gives the same and does nothing else. */
const isStable = (part: WordPart): boolean =>
  part.kind === 'double-quoted'
    ? part.parts.every(isStable)
    : part.kind === 'text' || (part.kind === 'parameter' && !part.operator && !part.index && !part.subject)

export function runCase(shell: ShellState, node: Case): void {
  // A subject such as `$mode` is read anew for each item, as in a chain of `elif`. After `;;&` it may have changed.
  const rereads = node.subject.parts.every(isStable) && node.items.every(({ terminator }) => terminator !== ';;&')
  const fixed = rereads ? undefined : expandText(shell, node.subject)
  const end = shell.joinPoint()
  const fallingThrough = shell.joinPoint()
  for (const item of node.items) {
    const { patterns, body, terminator } = item
    const unmatched = partition(shell, item, () => {
      const otherwise = shell.joinPoint()
      if (!shell.log.reachable) return otherwise
      const subject = fixed ?? expandText(shell, node.subject)
      const answers = patterns.map((pattern) => matches(subject, expandPattern(shell, pattern), shell.budget))
      shell.status = shell.isOn('nocasematch') ? 'maybe' : anyOf(answers)
      split(shell, 'yes', otherwise)
      return otherwise
    })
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
