import { NAME } from './characters.ts'
import type { Cursor } from './cursor.ts'
import { type PsGroup, NONE, type PsParameterDeclaration, type PsScriptBlock, type PsStatement } from './nodes.ts'
import { commaList, parameterDeclaration, skipAttributes } from './types.ts'

const NAMED_BLOCKS = new Set(['dynamicparam', 'begin', 'process', 'end', 'clean'])

/** Statements up to a closing bracket or the end of the text. */
function statements(cursor: Cursor): PsStatement[] {
  const body: PsStatement[] = []
  for (let next = cursor.skipLines(';'); next !== '' && next !== '}' && next !== ')'; next = cursor.skipLines(';')) {
    body.push(cursor.grammar.statement(cursor))
  }
  return body
}

function braced(cursor: Cursor): PsStatement[] {
  cursor.expect('{')
  const body = statements(cursor)
  cursor.expect('}')
  return body
}

/** The body of an `if`, a loop or the like. */
export const block = (cursor: Cursor): PsStatement[] => (cursor.skipLines(), cursor.nested(braced))

export function group(cursor: Cursor): PsGroup {
  const start = cursor.at
  const opener = cursor.peek() === '(' ? '(' : cursor.peek() === '$' ? '$(' : '@('
  cursor.at += opener.length
  const body = opener === '(' ? (cursor.skipLines(), [cursor.grammar.pipeline(cursor)]) : statements(cursor)
  cursor.expect(')')
  return { kind: 'group', start, end: cursor.at, opener, body }
}

export function scriptBlock(cursor: Cursor): PsScriptBlock {
  const start = cursor.at
  cursor.expect('{')
  const contents = scriptBody(cursor, start)
  cursor.expect('}')
  contents.end = cursor.at
  return contents
}

export function scriptBody(cursor: Cursor, start: number): PsScriptBlock & { end: number } {
  while (cursor.skipLines(';').toLowerCase() === 'u' && cursor.peekKeyword() === 'using')
    cursor.grammar.statement(cursor)
  const parameters = parameterBlock(cursor)
  let named: Record<string, readonly PsStatement[]> | undefined
  while ((cursor.skipLines(';'), cursor.is(NAME)) && NAMED_BLOCKS.has(cursor.peekKeyword())) {
    ;(named ??= {})[cursor.takeName().toLowerCase()] = block(cursor)
  }
  const begin = named ? [named.dynamicparam ?? NONE, named.begin ?? NONE].flat() : NONE
  const body = named ? [named.end ?? NONE, named.clean ?? NONE].flat() : statements(cursor)
  return { kind: 'script-block', start, end: cursor.at, parameters, begin, process: named?.process ?? NONE, body }
}

function parameterBlock(cursor: Cursor): readonly PsParameterDeclaration[] {
  if (!'[pP'.includes(cursor.peek())) return NONE
  skipAttributes(cursor)
  const start = cursor.at
  if (cursor.takeKeyword('param') && cursor.skipLines() === '(') return commaList(cursor, parameterDeclaration)
  cursor.at = start
  return NONE
}
