import { NAMED_ESCAPES } from '../../syntax/escapes.ts'
import { classAt, DOUBLE_QUOTE, ENDS_WORD, EXPANDS, NAME, nextOf, pastAll, QUOTE, SINGLE_QUOTE } from './characters.ts'
import type { Cursor } from './cursor.ts'
import type { PsExpandable, PsText, PsVariable } from './nodes.ts'

type Parts = PsExpandable['parts'][number][]

/** As after a backslash in Bash, except that only the small `e` is ESC. */
const ESCAPES: typeof NAMED_ESCAPES = { ...NAMED_ESCAPES, 0: '\0', E: 'E' }
const CODE_POINT = /\{(?:10|[\da-f])?[\da-f]{1,4}\}/iy
const HERE_STRING_HEADER = /[^\S\r\n]*(?:\r\n?|\n)/y
const HERE_STRING_FOOTERS = { single: /(?:\r\n?|\n)['\u2018-\u201B]@/g, double: /[`$]|(?:\r\n?|\n)["\u201C-\u201E]@/g }

function append(parts: Parts, text: string): void {
  const last = parts.length - 1
  if (last >= 0 && typeof parts[last] === 'string') parts[last] += text
  else if (text !== '') parts.push(text)
}

export const textNode = (value: string, bare: boolean, start: number, end: number): PsText => ({
  kind: 'text',
  start,
  end,
  value,
  bare,
})

function stringNode(parts: Parts, bare: boolean, start: number, end: number): PsText | PsExpandable {
  const first = parts.length > 0 ? parts[0] : ''
  if (parts.length <= 1 && typeof first === 'string') return textNode(first, bare, start, end)
  return { kind: 'expandable', start, end, parts, bare }
}

/** Whether the `$` or `@` at the cursor is followed by a name. */
export const startsVariable = (cursor: Cursor): boolean =>
  cursor.is(NAME, 1) || (cursor.peek(1) !== '' && (cursor.peek() === '$' ? '$?^:{' : '$?^:').includes(cursor.peek(1)))

export function variable(cursor: Cursor): PsVariable {
  const start = cursor.at
  const splatted = cursor.peek() === '@'
  cursor.at++
  const name = cursor.take('{') ? bracedName(cursor) : cursor.takeUpTo(nameEnd(cursor.source, cursor.at))
  if (name === '' || name.indexOf(':') === name.length - 1) cursor.fail('the name of a variable')
  return { kind: 'variable', start, end: cursor.at, name, splatted }
}

function nameEnd(source: string, start: number): number {
  if ('$?^'.includes(source[start]!)) return start + 1
  for (let at = start; ; at++) {
    at = pastAll(source, at, NAME)
    if (source[at] !== '?' && (source[at] !== ':' || (source[at + 1] === ':' && at > start))) return at
  }
}

function bracedName(cursor: Cursor): string {
  let name = ''
  while (!cursor.take('}')) {
    if (cursor.peek() === '' || cursor.peek() === '{') cursor.fail('"}"')
    name += cursor.peek() === '`' ? escape(cursor) : cursor.takeUpTo(cursor.at + 1)
  }
  return name
}

function escape(cursor: Cursor): string {
  cursor.at++
  if (cursor.peek() === '') return '`'
  const character = cursor.takeUpTo(cursor.at + 1)
  if (character !== 'u') return ESCAPES[character] ?? character
  const digits = cursor.match(CODE_POINT) ?? cursor.fail('a code point, as in `u{41}')
  return String.fromCodePoint(parseInt(digits.slice(1), 16))
}

/** Reads what starts with `$` or a backtick. */
function expansion(cursor: Cursor, parts: Parts): void {
  if (cursor.peek() === '`') append(parts, escape(cursor))
  else if (cursor.peek(1) === '(') parts.push(cursor.nested(cursor.grammar.group))
  else if (startsVariable(cursor)) parts.push(variable(cursor))
  else append(parts, cursor.takeUpTo(cursor.at + 1))
}

/** Reads from an opening quote to the closing one. Inside, a doubled quote stands for one. */
function betweenQuotes(cursor: Cursor, parts: Parts): void {
  const start = cursor.at
  const quote = cursor.is(SINGLE_QUOTE) ? SINGLE_QUOTE : DOUBLE_QUOTE
  const special = quote === SINGLE_QUOTE ? quote : quote | EXPANDS
  for (cursor.at++; ;) {
    append(parts, cursor.takeUpTo(nextOf(cursor.source, cursor.at, special)))
    if (cursor.peek() === '') cursor.fail('a closing quote', start)
    if (!cursor.is(quote)) expansion(cursor, parts)
    else if (classAt(cursor.source, ++cursor.at) & quote) append(parts, cursor.takeUpTo(cursor.at + 1))
    else return
  }
}

export function quoted(cursor: Cursor): PsText | PsExpandable {
  const start = cursor.at
  const parts: Parts = []
  betweenQuotes(cursor, parts)
  return stringNode(parts, false, start, cursor.at)
}

export function hereString(cursor: Cursor): PsText | PsExpandable {
  const start = cursor.at
  const quote = cursor.is(SINGLE_QUOTE, 1) ? SINGLE_QUOTE : DOUBLE_QUOTE
  const stop = quote === SINGLE_QUOTE ? HERE_STRING_FOOTERS.single : HERE_STRING_FOOTERS.double
  const parts: Parts = []
  cursor.at += 2
  if (cursor.match(HERE_STRING_HEADER) === undefined) cursor.fail('the end of the line')
  if (cursor.is(quote) && cursor.peek(1) === '@') return stringNode(parts, false, start, (cursor.at += 2))
  for (;;) {
    stop.lastIndex = cursor.at
    const found = stop.exec(cursor.source) ?? cursor.fail('a line that starts with the closing quote and "@"', start)
    append(parts, cursor.takeUpTo(found.index))
    if (!cursor.is(EXPANDS)) return stringNode(parts, false, start, (cursor.at += found[0].length))
    expansion(cursor, parts)
  }
}

/** A word of a command that starts with no quote. It goes on from `parts`, which were read from `start`. */
export function bareWord(cursor: Cursor, start = cursor.at, parts?: Parts): PsText | PsExpandable {
  for (;;) {
    const plain = cursor.takeUpTo(nextOf(cursor.source, cursor.at, ENDS_WORD | QUOTE | EXPANDS))
    if (!parts && cursor.is(ENDS_WORD)) return textNode(plain, true, start, cursor.at)
    append((parts ??= []), plain)
    if (cursor.is(ENDS_WORD)) return stringNode(parts, true, start, cursor.at)
    if (cursor.is(QUOTE)) betweenQuotes(cursor, parts)
    else expansion(cursor, parts)
  }
}
