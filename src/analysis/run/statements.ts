import type { Compound, Pipeline, Statement } from '../../syntax/nodes/index.ts'
import { literalOf } from '../../syntax/words.ts'
import { assertNever } from '../../text/assert-never.ts'
import { type Answer, not } from '../answer.ts'
import { truthOf } from '../expand/arithmetic.ts'
import { calculatorOf } from '../expand/words.ts'
import { programOf } from '../path.ts'
import type { Stream } from '../state/files.ts'
import type { ShellState } from '../state/shell-state.ts'
import type { OpenStatus } from '../state/state-log.ts'
import { ANYTHING } from '../template.ts'
import { runAlways, runAndOr, runCase, runIf } from './branches.ts'
import { callAnonymous, runCommand } from './command.ts'
import { evaluateTest } from './conditions.ts'
import { runArithmeticFor, runFor, runRepeat, runWhile } from './loops.ts'
import { redirect } from './redirects.ts'
import { summarise, summariseFrom, summarisableCount } from './summarise.ts'
import { capture, inSubshell } from './subshell.ts'

export function runStatements(shell: ShellState, statements: readonly Statement[]): void {
  for (let nth = 0; nth < statements.length && shell.log.reachable; nth++) {
    nth += summariseFrom(shell, statements, nth)
    const statement = statements[nth]!
    const nests = !isFlat(statement)
    if (nests) shell.descend()
    if (isTest(statement)) runStatement(shell, statement)
    else shell.paths.explore(statement, runStatement, shell)
    if (nests) shell.nesting--
  }
}

/** Statements that open no bracket or keyword of their own. */
const isFlat = ({ kind }: Statement): boolean =>
  kind === 'command' || kind === 'pipeline' || kind === 'and-or' || kind === 'background'

/**
 * A test makes its choices as part of the condition or chain around it. In `[ -z "$x" ] && use $x`, only the values of `x`
 * that pass the test then reach `use`.
 */
function isTest(statement: Statement): boolean {
  if (statement.kind !== 'command') return statement.kind === 'test' || statement.kind === 'arithmetic-command'
  const name = statement.words[0]?.text
  return name === '[' || name === 'test'
}

function runStatement(shell: ShellState, node: Statement): void {
  shell.budget.spend(1)
  const pending = shell.afterStatement.length
  switch (node.kind) {
    case 'command':
      runCommand(shell, node)
      break
    case 'pipeline':
      runPipeline(shell, node)
      break
    case 'and-or':
      runAndOr(shell, node)
      break
    case 'background':
    case 'coproc':
      inSubshell(shell, () => shell.run([node.body]))
      shell.status = 'yes'
      break
    case 'negation':
      shell.runWithoutErrexit(node.body ? [node.body] : [])
      shell.log.status = node.body ? negatedStatus(shell) : 'no'
      break
    case 'time':
      shell.run(node.body ? [node.body] : [])
      break
    case 'function': {
      const definition = { body: node.body, origin: shell.context.origin, owner: shell.variables.process.id }
      if (node.args) {
        callAnonymous(shell, definition, node.args)
        break
      }
      const name = literalOf(node.name) ?? ANYTHING
      shell.rare.ownPrograms.add(programOf(name))
      shell.log.set(shell.rare.functions.cell(name), definition)
      if (!shell.rare.definitions.has(node.body)) shell.rare.definitions.set(node.body, definition)
      shell.status = 'yes'
      break
    }
    case 'unparsed':
      shell.noteUnreadable(node)
      shell.status = 'maybe'
      break
    default: {
      const { descriptors } = shell
      redirect(shell, node.redirects)
      runCompound(shell, node)
      if (node.redirects.length > 0) shell.descriptors = descriptors
    }
  }
  if (shell.afterStatement.length > pending) runPending(shell, pending)
  if (shell.variables.process.settings && shell.errexitSuppressed === 0) applyErrexit(shell, node)
}

/** `set -e`. A group, branch or chain does not fail by itself: only a command inside it does. */
function applyErrexit(shell: ShellState, node: Statement): void {
  const canFail = node.kind === 'command' || node.kind === 'pipeline' || node.kind === 'subshell' || isTest(node)
  if (!canFail || !shell.log.reachable) return
  if (shell.status === 'no' && shell.isOn('errexit')) return shell.context.subshell.exit.jump()
  if (shell.variables.process.settings?.find('errexit')?.alternatives.every(Boolean)) shell.assumeOutcome(true)
}

function negatedStatus(shell: ShellState): Answer | OpenStatus {
  const { status } = shell.log
  return typeof status === 'string'
    ? not(shell.status)
    : { assume: (succeeded, earlier) => status.assume(!succeeded, earlier) }
}

function runPending(shell: ShellState, from: number): void {
  const { status } = shell
  const { reachable } = shell.log
  shell.log.reachable = true
  for (const action of shell.afterStatement.splice(from)) action()
  shell.log.reachable = reachable
  shell.status = status
}

function runCompound(shell: ShellState, node: Compound): void {
  switch (node.kind) {
    case 'subshell':
      return inSubshell(shell, () => shell.run(node.body))
    case 'group':
      return node.always ? runAlways(shell, node.body) : shell.run(node.body)
    case 'if':
      return runIf(shell, node)
    case 'case':
      return runCase(shell, node)
    case 'while':
      return runWhile(shell, node)
    case 'for':
      return runFor(shell, node)
    case 'repeat':
      return runRepeat(shell, node)
    case 'arithmetic-for':
      return runArithmeticFor(shell, node)
    case 'test':
      shell.status = evaluateTest(shell, node.expression)
      return
    case 'arithmetic-command':
      shell.status = truthOf(calculatorOf(shell).evaluate(node.expression))
      return
    default:
      assertNever(node)
  }
}

function runPipeline(shell: ShellState, { commands, operators }: Pipeline): void {
  const { descriptors } = shell
  let input: Stream | undefined
  let allSucceed = true
  let nth = 0
  function stage(): void {
    if (nth > 0) shell.connect(0, input)
    if (operators[nth] === '|&') shell.connect(2, shell.descriptors.output)
    shell.run([commands[nth]!])
  }
  for (; nth < operators.length; nth++) {
    const count = summarisableCount(shell, commands, nth)
    const output = capture(shell, count > 0 ? () => summarise(shell, commands.slice(nth, nth + count)) : stage)
    if (input) shell.close(input)
    input = output
    nth += Math.max(0, count - 1)
    allSucceed &&= shell.status === 'yes'
  }
  if (shell.isZsh || shell.isOn('lastpipe')) stage()
  else inSubshell(shell, stage)
  if (input) shell.close(input)
  shell.descriptors = descriptors
  // With `pipefail`, an earlier stage can fail the whole.
  if (!allSucceed && shell.status === 'yes') shell.status = 'maybe'
}
