import { type Answer, not } from '../../analysis/answer.ts'
import { split } from '../../analysis/run/branches.ts'
import type { JoinPoint } from '../../analysis/state/join-point.ts'
import type { PsExpression, PsOutput, PsStatement } from '../syntax/nodes.ts'
import { startProgram } from './programs.ts'
import type { PsSession } from './session.ts'
import { type PsValue, truthOf, unwrap } from './values.ts'
import { settleTested } from './variables.ts'

const STATEMENTS = new Set(
  'command output pipeline chain assignment if loop foreach switch try function declaration jump'.split(' '),
)

export const isStatement = (node: PsStatement | PsExpression): node is PsStatement => STATEMENTS.has(node.kind)

/** What a statement gives to an assignment, a condition or parentheses. */
export function valueOfStatement(session: PsSession, node: PsStatement | PsExpression): PsValue {
  if (!isStatement(node)) return session.evaluate(node)
  if (node.kind === 'output' && node.redirects.length === 0) return session.evaluate(node.value)
  const output = session.collect(() => session.run([node]))
  return node.kind === 'assignment' ? session.evaluate(node.target) : unwrap(output)
}

/** Goes on if the answer may be yes, and sends the path on which it is not to `otherwise`. */
export function goOnIf({ shell }: PsSession, answer: Answer, otherwise: JoinPoint): void {
  if (!shell.log.reachable || answer === 'yes') return
  if (answer === 'no' && !shell.context.summarising) otherwise.jump()
  else otherwise.arrive()
}

/** The status of the last command for which a condition such as `$?` or `$LASTEXITCODE -ne 0` is true. */
function statusTestedBy(node: PsExpression): Answer | undefined {
  const isVariable = (each: PsExpression | undefined, name: string) =>
    each?.kind === 'variable' && each.name.toLowerCase() === name
  if (isVariable(node, '?')) return 'yes'
  if (isVariable(node, 'lastexitcode')) return 'no'
  if (node.kind === 'unary' && node.operand.kind === 'variable' && /^(?:!|-not)$/.test(node.operator)) {
    const status = statusTestedBy(node.operand)
    return status && not(status)
  }
  if (node.kind !== 'binary' || node.operands.length > 2 || !isVariable(node.operands[0], 'lastexitcode')) return
  const isZero = node.operands[1]!.kind === 'number' && node.operands[1]!.text === '0'
  return isZero ? ({ '-eq': 'yes', '-ne': 'no' } as const)[node.operators[0]!] : undefined
}

/** Shows the rules that the script has thought of an empty variable, as `test -n "$x"` does in Bash. */
function noteTest(session: PsSession, { value }: PsOutput): void {
  const tested = value.kind === 'unary' ? value.operand : value
  if (tested.kind !== 'variable') return
  const { shell } = session
  const { status } = shell.log
  startProgram(shell, ['test', '-n', session.text(session.evaluate(tested))], shell.spanOf(value))
  shell.log.status = status
}

/** Runs a condition. It goes on where that has the `wanted` truth, and returns the other paths. */
export function decide(session: PsSession, condition: PsStatement, wanted: Answer): JoinPoint {
  const { shell } = session
  const otherwise = shell.joinPoint()
  if (!shell.log.reachable) return otherwise
  settleTested(session, condition)
  const status = condition.kind === 'output' ? statusTestedBy(condition.value) : undefined
  if (status) split(shell, wanted === 'yes' ? status : not(status), otherwise)
  else {
    const truth = truthOf(valueOfStatement(session, condition))
    if (truth === 'maybe' && condition.kind === 'output') noteTest(session, condition)
    goOnIf(session, wanted === 'yes' ? truth : not(truth), otherwise)
  }
  return otherwise
}
