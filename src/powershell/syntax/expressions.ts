import { DIGIT, ENDS_WORD, NAME, QUOTE } from './characters.ts'
import type { Cursor } from './cursor.ts'
import type { PsExpression, PsHashtable, PsNumberLiteral, PsStep } from './nodes.ts'
import { isPrefix, peekOperator, precedenceOf } from './operators.ts'
import { hereString, quoted, startsVariable, textNode, variable } from './strings.ts'
import { attribute, commaList, typeArguments } from './types.ts'

const NUMBER = /(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:u[lsy]?|[ldnsy])?(?:[kmgtp]b)?/iy
const AFTER_NUMBER = '!#%*+-./<=>]'
/** `.Name[Type](`, as opposed to `.Name[0]`. */
const GENERIC_CALL = /\[\[?[a-z_][\w.,+` [\]]{0,256}\]\(/iy

/** Without `commas`, a comma ends the expression, as it does among the arguments of a method. */
export function expression(cursor: Cursor, commas: boolean): PsExpression {
  const condition = binary(cursor, 1, commas)
  const end = cursor.at
  if (cursor.skip() !== '?' || cursor.peek(1) === '?') return ((cursor.at = end), condition)
  const branch = (mark: string) => {
    cursor.expect(mark)
    cursor.skipLines()
    return cursor.nested((at) => expression(at, commas))
  }
  const [consequent, alternative] = [branch('?'), branch(':')]
  return { kind: 'ternary', start: condition.start, end: cursor.at, condition, consequent, alternative }
}

/** The binary operator that comes next, which the cursor is then in front of. */
function nextOperator(cursor: Cursor): string {
  const end = cursor.at
  cursor.skip()
  const operator = peekOperator(cursor)
  if (operator === '') cursor.at = end
  return operator
}

function binary(cursor: Cursor, loosest: number, commas: boolean): PsExpression {
  let left = commas ? list(cursor) : unary(cursor)
  for (let operator = nextOperator(cursor); precedenceOf(operator) >= loosest;) {
    const precedence = precedenceOf(operator)
    const operands = [left]
    const operators: string[] = []
    for (; precedenceOf(operator) === precedence; operator = nextOperator(cursor)) {
      cursor.at += operator.length
      cursor.skipLines()
      operators.push(operator)
      operands.push(binary(cursor, precedence + 1, commas))
    }
    left = { kind: 'binary', start: left.start, end: operands.at(-1)!.end, operands, operators }
  }
  return left
}

const list = (cursor: Cursor): PsExpression => listOf(cursor, unary)

/** One item, or several with commas between them. */
export function listOf(cursor: Cursor, item: (cursor: Cursor) => PsExpression): PsExpression {
  const first = item(cursor)
  let items: PsExpression[] | undefined
  while (cursor.skip() === ',') {
    cursor.at++
    cursor.skipLines()
    ;(items ??= [first]).push(item(cursor))
  }
  cursor.at = (items?.at(-1) ?? first).end
  return items ? { kind: 'list', start: first.start, end: cursor.at, items } : first
}

function unary(cursor: Cursor): PsExpression {
  const start = cursor.at
  const operator = cursor.peek() === ',' ? ',' : peekOperator(cursor)
  if (operator === ',' || isPrefix(operator)) {
    cursor.at += operator.length
    cursor.skipLines()
    const operand = cursor.nested(unary)
    if (operator === ',') return { kind: 'list', start, end: operand.end, items: [operand] }
    return { kind: 'unary', start, end: operand.end, operator, operand, postfix: false }
  }
  const operand = cursor.peek() === '[' ? typeOrCast(cursor) : withSteps(cursor, primary(cursor), false)
  const postfix = nextOperator(cursor)
  if (postfix !== '++' && postfix !== '--') return ((cursor.at = operand.end), operand)
  return { kind: 'unary', start, end: (cursor.at += 2), operator: postfix, operand, postfix: true }
}

function typeOrCast(cursor: Cursor): PsExpression {
  const start = cursor.at
  const { name, args } = attribute(cursor)
  const type: PsExpression = { kind: 'type', start, end: cursor.at, name, operand: undefined }
  const accessed = cursor.peek() === '[' ? type : withSteps(cursor, type, false)
  if (accessed !== type) return accessed
  const next = args ? cursor.skipLines() : cursor.skip()
  if (!args && (next === ',' || !startsExpression(cursor))) return ((cursor.at = type.end), type)
  const operand = cursor.nested(unary)
  return { kind: 'type', start, end: operand.end, name, operand }
}

/** Where a statement starts, this tells an expression from a command. */
export function startsExpression(cursor: Cursor): boolean {
  const first = cursor.peek()
  if (cursor.is(DIGIT) || first === '.') return endOfNumber(cursor, AFTER_NUMBER) !== undefined
  if (cursor.is(NAME)) return false
  if (first === '!') return !cursor.is(NAME, 1) || cursor.is(DIGIT, 1)
  return first === '[' || first === ',' || first === '@' || startsValue(cursor) || isPrefix(peekOperator(cursor))
}

export function startsRedirect(cursor: Cursor): boolean {
  const first = cursor.peek()
  return first === '>' || first === '<' || (cursor.peek(1) === '>' && '123456*'.includes(first))
}

/** A string, a variable or a bracket: what is a value even among the words of a command. */
export function startsValue(cursor: Cursor): boolean {
  const first = cursor.peek()
  if (first === '$') return cursor.peek(1) === '(' || startsVariable(cursor)
  return first === '(' || first === '{' || first === '@' || cursor.is(QUOTE)
}

/** Where the number at the cursor ends, if the end of a word or one of `followers` comes after it. */
function endOfNumber(cursor: Cursor, followers: string): number | undefined {
  if (!cursor.sees(NUMBER)) return undefined
  const length = NUMBER.lastIndex - cursor.at
  return cursor.is(ENDS_WORD, length) || followers.includes(cursor.peek(length)) ? NUMBER.lastIndex : undefined
}

export function numberLiteral(cursor: Cursor, followers = ''): PsNumberLiteral | undefined {
  const start = cursor.at
  const end = endOfNumber(cursor, followers)
  return end === undefined ? undefined : { kind: 'number', start, end, text: cursor.takeUpTo(end) }
}

export function primary(cursor: Cursor): PsExpression {
  const first = cursor.peek()
  if (first === '$' || first === '@') {
    if (cursor.peek(1) === '(') return cursor.nested(cursor.grammar.group)
    if (startsVariable(cursor)) return variable(cursor)
    if (first === '@' && cursor.peek(1) === '{') return cursor.nested(hashtable)
    if (first === '@' && cursor.is(QUOTE, 1)) return hereString(cursor)
  }
  if (cursor.is(QUOTE)) return quoted(cursor)
  if (first === '(') return cursor.nested(cursor.grammar.group)
  if (first === '{') return cursor.nested(cursor.grammar.scriptBlock)
  return numberLiteral(cursor, `${AFTER_NUMBER}?:`) ?? cursor.fail('a value')
}

/** The key of a hashtable, or the label of a `break`. */
export function nameOrValue(cursor: Cursor, value = unary): PsExpression {
  const start = cursor.at
  return cursor.is(NAME) && !cursor.is(DIGIT) ? textNode(cursor.takeName(), true, start, cursor.at) : value(cursor)
}

function hashtable(cursor: Cursor): PsHashtable {
  const start = cursor.at
  const entries: PsHashtable['entries'][number][] = []
  for (cursor.at += 2; cursor.skipLines(';') !== '}';) {
    const key = nameOrValue(cursor)
    if (cursor.skip() !== '=') cursor.fail('"="')
    cursor.at++
    cursor.skipLines()
    entries.push({ key, value: cursor.grammar.statement(cursor) })
    if (!'\r\n;}'.includes(cursor.skip())) cursor.fail('"}"')
  }
  return { kind: 'hashtable', start, end: ++cursor.at, entries }
}

/** Members, calls and indexes, each of which must touch what it follows. */
export function withSteps(cursor: Cursor, target: PsExpression, inCommand: boolean): PsExpression {
  let steps: PsStep[] | undefined
  for (let next = step(cursor, inCommand); next; next = step(cursor, inCommand)) (steps ??= []).push(next)
  return steps ? { kind: 'access', start: target.start, end: cursor.at, target, steps } : target
}

function step(cursor: Cursor, inCommand: boolean): PsStep | undefined {
  if (cursor.peek() === '?' && (cursor.peek(1) === '.' || cursor.peek(1) === '[')) cursor.at++
  const first = cursor.peek()
  if (first === '[') return cursor.nested(index)
  const operator = first === '.' && cursor.peek(1) !== '.' ? '.' : first === ':' && cursor.peek(1) === ':' ? '::' : ''
  if (operator === '' || (inCommand && cursor.peek(operator.length).trim() === '')) return undefined
  cursor.at += operator.length
  cursor.skipLines()
  const key = nameOrValue(cursor, primary)
  if (cursor.peek() === '[' && cursor.sees(GENERIC_CALL)) cursor.nested(typeArguments)
  if (cursor.peek() === '{') return { operator, key, args: [primary(cursor)] }
  return { operator, key, args: cursor.peek() === '(' ? cursor.nested(methodArguments) : undefined }
}

export const methodArguments = (cursor: Cursor): PsExpression[] => commaList(cursor, (at) => expression(at, false))

function index(cursor: Cursor): PsStep {
  cursor.at++
  cursor.skipLines()
  const key = expression(cursor, true)
  cursor.expect(']')
  return { operator: '[', key, args: undefined }
}
