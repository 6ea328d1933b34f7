import { DASH, DIGIT, ENDS_WORD, NAME, QUOTE } from './characters.ts'
import type { Cursor } from './cursor.ts'
import {
  expression,
  listOf,
  numberLiteral,
  primary,
  startsExpression,
  startsRedirect,
  startsValue,
  withSteps,
} from './expressions.ts'
import {
  type PsCommand,
  type PsElement,
  type PsExpression,
  NONE,
  type PsOutput,
  type PsRedirect,
  type PsStatement,
} from './nodes.ts'
import { bareWord, textNode } from './strings.ts'

const ASSIGNMENT_OPERATOR = /(?:[-\u2013-\u2015+*/%]|\?\?)?=/y
const ASSIGNABLE = new Set(['variable', 'access', 'list', 'type', 'group'])
const STRAY_TOKEN = /[\]<]|>>?/y
const VERBATIM = /(?:[^"|&\r\n]+|"[^"\r\n]*"?|&(?!&))*/y

/** Whether a character that `skip` gave ends a command. */
export const endsCommand = (next: string): boolean =>
  next === '' || next === '\n' || next === '|' || next === ';' || next === ')' || next === '}' || '\r&'.includes(next)

/** An assignment, or pipelines joined by `&&` and `||`. */
export function chain(cursor: Cursor): PsStatement {
  const start = cursor.at
  const value = startsExpression(cursor) ? expression(cursor, true) : undefined
  const assigns = value && !endsCommand(cursor.skip()) && cursor.match(ASSIGNMENT_OPERATOR)
  if (assigns) {
    if (!ASSIGNABLE.has(value.kind)) cursor.fail('something that can be assigned to', start)
    cursor.skipLines()
    const right = cursor.nested(cursor.grammar.statement)
    const operator = assigns.slice(0, -1).replace(/[\u2013-\u2015]/, '-')
    return { kind: 'assignment', start, end: right.end, target: value, operator, value: right }
  }

  const first = pipeline(cursor, value)
  if (cursor.peek() !== '&' && cursor.peek() !== '|') return first
  const pipelines = [first]
  const operators: ('&&' | '||')[] = []
  while (cursor.peek(1) === cursor.peek() && (cursor.peek() === '&' || cursor.peek() === '|')) {
    operators.push(cursor.takeUpTo(cursor.at + 2) as '&&' | '||')
    cursor.skipLines()
    pipelines.push(pipeline(cursor, startsExpression(cursor) ? expression(cursor, true) : undefined))
  }
  // A background job runs the same commands, so the tree does not mark it.
  cursor.take('&')
  return operators.length === 0 ? first : { kind: 'chain', start, end: pipelines.at(-1)!.end, pipelines, operators }
}

function pipeline(cursor: Cursor, value: PsExpression | undefined): PsStatement {
  const first = value ? output(cursor, value) : command(cursor)
  let stages: (PsCommand | PsOutput)[] | undefined
  while (takePipe(cursor)) {
    cursor.skipLines()
    if (startsExpression(cursor)) cursor.fail('a command')
    ;(stages ??= [first]).push(command(cursor))
  }
  return stages ? { kind: 'pipeline', start: first.start, end: stages.at(-1)!.end, stages } : first
}

/** A pipe may also start the next line, but not one after an empty line. */
function takePipe(cursor: Cursor): boolean {
  const end = cursor.at
  for (let isComment = true; isComment && (cursor.take('\n') || cursor.take('\r\n') || cursor.take('\r'));) {
    const lineStart = cursor.at
    cursor.skip()
    isComment = cursor.at > lineStart && cursor.source.slice(lineStart, cursor.at).includes('#')
  }
  const found = cursor.peek() === '|' && cursor.peek(1) !== '|'
  cursor.at = found ? cursor.at + 1 : end
  return found
}

function output(cursor: Cursor, value: PsExpression): PsOutput {
  let redirects: PsRedirect[] | undefined
  while (!endsCommand(cursor.skip())) {
    if (!startsRedirect(cursor)) cursor.fail('an operator or the end of the statement')
    ;(redirects ??= []).push(redirect(cursor))
  }
  const { end } = redirects?.at(-1) ?? value
  return { kind: 'output', start: value.start, end, value, redirects: redirects ?? NONE }
}

function command(cursor: Cursor): PsCommand {
  const start = cursor.at
  const first = cursor.peek()
  const dots = first === '.' && (cursor.is(ENDS_WORD | QUOTE, 1) || cursor.peek(1) === '$')
  const operator = dots ? '.' : first === '&' && cursor.peek(1) !== '&' ? '&' : undefined
  if (operator) cursor.at++
  const name = operator ? (cursor.skip(), argument(cursor)) : commandName(cursor)
  const elements: PsElement[] = []
  let redirects: PsRedirect[] | undefined
  let end = cursor.at
  for (let optionsEnded = false; !endsCommand(cursor.skip()); end = cursor.at) {
    if (startsRedirect(cursor)) (redirects ??= []).push(redirect(cursor))
    else {
      const next = element(cursor, optionsEnded)
      optionsEnded ||= next.kind === 'parameter' && next.text === '--'
      elements.push(next.kind === 'text' && next.value === '--%' && next.bare ? verbatim(cursor, next.start) : next)
    }
  }
  return { kind: 'command', start, end, operator, name, elements, redirects: redirects ?? NONE }
}

/** Without `&` in front, a name is not expanded. */
function commandName(cursor: Cursor): PsExpression {
  if (cursor.is(ENDS_WORD)) cursor.fail('a command')
  const start = cursor.at
  // A stray token, such as `]` or `-Name:`, is taken for a name as it stands.
  const end = cursor.is(DASH) ? endOfParameter(cursor) : cursor.match(STRAY_TOKEN) && cursor.at
  if (end) return textNode(cursor.source.slice(start, (cursor.at = end)), true, start, end)
  const word = bareWord(cursor)
  return word.kind === 'text' ? word : textNode(cursor.source.slice(word.start, word.end), true, word.start, word.end)
}

function verbatim(cursor: Cursor, start: number): PsElement {
  const text = cursor.match(VERBATIM)!.trim()
  return { kind: 'verbatim', start, end: cursor.at, text }
}

function element(cursor: Cursor, optionsEnded: boolean): PsElement {
  const start = cursor.at
  if (!cursor.is(DASH)) return listOf(cursor, argument)
  const end = cursor.is(DASH, 1) && cursor.is(ENDS_WORD, 2) ? start + 2 : endOfParameter(cursor)
  if (end === undefined) return listOf(cursor, argument)
  const text = cursor.is(DASH, 1) ? ((cursor.at = end), '--') : cursor.takeUpTo(end)
  if (optionsEnded) return textNode(text, true, start, end)
  const value = text.endsWith(':') ? (cursor.skip(), listOf(cursor, argument)) : undefined
  return { kind: 'parameter', start, end: cursor.at, text, value }
}

/** A parameter ends at a dot, so `-Dkey.name` is two arguments. With a quote in it, it is a plain word. */
function endOfParameter(cursor: Cursor): number | undefined {
  if (cursor.peek(1) !== '?' && (!cursor.is(NAME, 1) || cursor.is(DIGIT, 1))) return undefined
  for (let ahead = 2; !cursor.is(QUOTE, ahead); ahead++) {
    const character = cursor.peek(ahead)
    if (character === ':') return cursor.at + ahead + 1
    if (character === '.' || character === '[' || cursor.is(ENDS_WORD, ahead)) return cursor.at + ahead
  }
  return undefined
}

/** One argument. What starts as a value ends with it, so `"a"b` is two, while `a"b"` and `$a/b` are one. */
export function argument(cursor: Cursor): PsExpression {
  const start = cursor.at
  if (!startsValue(cursor)) {
    if (cursor.is(ENDS_WORD)) cursor.fail('an argument')
    if (cursor.peek() === ']') return textNode(']', true, start, ++cursor.at)
    const dots = cursor.peek() === '.' && (cursor.is(QUOTE, 1) || cursor.peek(1) === '$')
    if (dots) return textNode('.', true, start, ++cursor.at)
    const number = cursor.is(DIGIT) || cursor.peek() === '.' ? numberLiteral(cursor) : undefined
    return number ?? bareWord(cursor)
  }
  const value = primary(cursor)
  if (value.kind !== 'variable' || endsVariable(cursor)) return withSteps(cursor, value, true)
  return bareWord(cursor, start, [value.splatted ? cursor.source.slice(start, cursor.at) : value])
}

function endsVariable(cursor: Cursor): boolean {
  if (cursor.is(ENDS_WORD)) return true
  const last = cursor.peek(-1)
  if (!cursor.is(NAME, -1) && last !== '}' && (last !== '?' || cursor.peek(-2) === '$')) return false
  return '.['.includes(cursor.peek()) || (last !== '}' && '=:'.includes(cursor.peek()))
}

function redirect(cursor: Cursor): PsRedirect {
  const start = cursor.at
  if (cursor.peek() === '<') cursor.fail('an argument, since PowerShell has no "<"')
  const stream = cursor.peek() === '>' ? '1' : cursor.takeUpTo(start + 1)
  const appends = cursor.take('>>')
  if (!appends) cursor.at++
  const merges = !appends && stream !== '1' && cursor.take('&1')
  if (!merges && (cursor.skip(), startsRedirect(cursor))) cursor.fail('the name of a file')
  const target = merges ? undefined : argument(cursor)
  return { kind: 'redirect', start, end: cursor.at, stream, appends, target }
}
