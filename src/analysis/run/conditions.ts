import type { TestBinary, TestExpression, TestLogical } from '../../syntax/nodes/index.ts'
import { assertNever } from '../../text/assert-never.ts'
import { allOf, type Answer, answerOf, anyOf, not } from '../answer.ts'
import { operate, parseNumber, truthOf } from '../expand/arithmetic.ts'
import { matches } from '../expand/pattern.ts'
import { calculatorOf, expandPattern, expandRegExp, expandText } from '../expand/words.ts'
import { simpleRegExp } from '../programs/regexp.ts'
import { isPresent } from '../scripts/on-disk.ts'
import type { ShellState } from '../state/shell-state.ts'
import { elementsFrom, NAME } from '../state/variables.ts'
import { hasGap, type Template } from '../template.ts'
import { type Argument, isFilled, isSame, templateOf } from '../value.ts'

const COMPARISONS: ReadonlyMap<string, string> = new Map(
  Object.entries({ '-eq': '==', '-ne': '!=', '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' }),
)

/** `[[ expression ]]`. Tests of files are never decided: the script may change the disk before it gets there. */
export function evaluateTest(shell: ShellState, node: TestExpression): Answer {
  switch (node.kind) {
    case 'word':
      return isFilled(expandText(shell, node))
    case 'unparsed':
      return isFilled(expandText(shell, { ...node, kind: 'word', parts: [node] }))
    case 'test-unary':
      return testUnary(shell, node.operator, expandText(shell, node.operand))
    case 'test-binary':
      return testBinary(shell, node)
    case 'test-not':
      return not(evaluateNested(shell, node.operand))
    case 'test-logical':
      return testChain(shell, node)
    default:
      return assertNever(node)
  }
}

/** `test args`, for the four arguments whose meaning is settled, and two such tests joined by `-a` or `-o`. */
export function evaluateArguments(shell: ShellState, args: readonly Argument[]): Answer {
  if (args.length > 9 || args.some((argument) => argument.spread)) return 'maybe'
  if (args.length > 4) {
    const joints = args.filter((argument) => /^(?:-[ao]|\()$/.test(templateOf(argument)))
    if (joints.length !== 1 || templateOf(joints[0]!) === '(') return 'maybe'
    const at = args.indexOf(joints[0]!)
    const sides = [args.slice(0, at), args.slice(at + 1)].map((side) => evaluateArguments(shell, side))
    return templateOf(joints[0]!) === '-a' ? allOf(sides) : anyOf(sides)
  }
  const [first = '', second = '', third = ''] = args.map(templateOf)
  if (args.length <= 1) return isFilled(first)
  if (args.length === 3) {
    if (second === '=' || second === '==') return isSame(first, third)
    if (second === '!=') return not(isSame(first, third))
    const comparison = COMPARISONS.get(second)
    if (comparison) return truthOf(operate(comparison, decimal(first), decimal(third)))
  }
  if (first === '!') return not(evaluateArguments(shell, args.slice(1)))
  return args.length === 2 ? testUnary(shell, first, second) : 'maybe'
}

const decimal = (text: Template): number => parseNumber(text.trim().replace(/^0+(?=\d)/, ''))

function testUnary(shell: ShellState, operator: string, operand: Template): Answer {
  if (operator === '-v' && NAME.test(operand)) {
    const { opaque, value } = shell.variables.get(operand)
    return opaque || typeof value === 'object' ? 'maybe' : answerOf(value !== undefined)
  }
  if (operator === '-e') return isPresent(shell, operand)
  if (operator === '-f' || operator === '-d') return isPresent(shell, operand, operator === '-f' ? 'file' : 'directory')
  if (operator === '-n') return isFilled(operand)
  return operator === '-z' ? not(isFilled(operand)) : 'maybe'
}

function testBinary(shell: ShellState, { operator, left, right }: TestBinary): Answer {
  const subject = expandText(shell, left)
  if (operator === '==' || operator === '=' || operator === '!=') {
    const answer = matches(subject, expandPattern(shell, right), shell.budget)
    return shell.isOn('nocasematch') ? 'maybe' : operator === '!=' ? not(answer) : answer
  }
  if (operator === '=~') return search(shell, subject, expandRegExp(shell, right))
  const other = expandText(shell, right)
  if (operator === '<') return sortsBefore(subject, other)
  if (operator === '>') return sortsBefore(other, subject)
  const comparison = COMPARISONS.get(operator)
  if (!comparison) return 'maybe'
  const calculator = calculatorOf(shell)
  return truthOf(operate(comparison, calculator.evaluateText(subject), calculator.evaluateText(other)))
}

/** Locales disagree about capitals and punctuation. */
const sortsBefore = (first: Template, second: Template): Answer =>
  /^[a-z\d]*$/.test(first + second) ? answerOf(first < second) : 'maybe'

function search(shell: ShellState, subject: Template, source: Template): Answer {
  const clear = !hasGap(subject + source) && !shell.isOn('nocasematch')
  const pattern = clear && simpleRegExp(source, { extended: true, length: subject.length, budget: shell.budget })
  if (!pattern) {
    shell.variables.forget('BASH_REMATCH')
    return 'maybe'
  }
  const groups = pattern.exec(subject) ?? []
  shell.variables.set('BASH_REMATCH', elementsFrom(groups.map((text = '') => ({ text, spread: false }))))
  return answerOf(groups.length > 0)
}

function evaluateNested(shell: ShellState, node: TestExpression): Answer {
  shell.descend()
  const answer = evaluateTest(shell, node)
  shell.nesting--
  return answer
}

/** `a && b && c` leans left without looking nested, so it is walked in a loop. */
function testChain(shell: ShellState, node: TestLogical): Answer {
  const chain = [node]
  for (let left = node.left; left.kind === 'test-logical'; left = left.left) chain.push(left)
  let answer = evaluateNested(shell, chain.at(-1)!.left)
  for (const { operator, right } of chain.reverse()) {
    if (answer === (operator === '&&' ? 'no' : 'yes')) continue
    answer = (operator === '&&' ? allOf : anyOf)([answer, evaluateNested(shell, right)])
  }
  return answer
}
