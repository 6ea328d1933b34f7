import { block, scriptBlock } from './blocks.ts'
import { argument, endsCommand } from './commands.ts'
import type { Cursor } from './cursor.ts'
import { expression, methodArguments } from './expressions.ts'
import { type PsDeclaration, type PsFunctionDefinition, NONE } from './nodes.ts'
import { bareWord } from './strings.ts'
import { attributes, commaList, parameterDeclaration, typeName } from './types.ts'

// Each rule starts after its keyword, which began at `start`.

const MODIFIER = /(?:static|hidden)\b/iy

const declaration = (cursor: Cursor, start: number, code: PsDeclaration['code']): PsDeclaration => ({
  kind: 'declaration',
  start,
  end: cursor.at,
  code,
})

export function functionDefinition(cursor: Cursor, start: number, keyword: string): PsFunctionDefinition {
  cursor.skipLines()
  const word = bareWord(cursor)
  if (word.end === word.start) cursor.fail('the name of a function')
  const listed = cursor.skipLines() === '(' ? commaList(cursor, parameterDeclaration) : undefined
  cursor.skipLines()
  const written = cursor.nested(scriptBlock)
  const name = word.kind === 'text' ? word.value : cursor.source.slice(word.start, word.end)
  // The body of a filter runs once for each item of its input.
  const sections = keyword === 'filter' && written.process.length === 0 ? { process: written.body, body: NONE } : {}
  const code = { ...written, ...sections, parameters: listed ?? written.parameters }
  return { kind: 'function', start, end: cursor.at, name, block: code }
}

export function trap(cursor: Cursor, start: number): PsDeclaration {
  cursor.skipLines()
  attributes(cursor)
  return declaration(cursor, start, block(cursor))
}

/** `using module X` and `data Name -SupportedCommand Y { ... }`. */
export function directive(cursor: Cursor, start: number, keyword: string): PsDeclaration {
  const takesBlock = keyword === 'data'
  while (takesBlock ? cursor.skipLines(',') !== '{' : !endsCommand(cursor.skip())) argument(cursor)
  return declaration(cursor, start, takesBlock ? block(cursor) : NONE)
}

/** A class or an enum. */
export function typeDefinition(cursor: Cursor, start: number): PsDeclaration {
  do typeName(cursor)
  while ((cursor.skipLines(), cursor.take(':') || cursor.take(',')))
  return declaration(cursor, start, cursor.nested(members))
}

function members(cursor: Cursor): PsDeclaration['code'] {
  const code: PsDeclaration['code'][] = []
  cursor.expect('{')
  while (cursor.skipLines(';') !== '}') {
    while (attributes(cursor).length > 0 || cursor.match(MODIFIER)) cursor.skipLines()
    code.push(member(cursor))
  }
  cursor.at++
  return code.flat()
}

/** A property, a method or the label of an enum, and the code in it. */
function member(cursor: Cursor): PsDeclaration['code'] {
  if (cursor.peek() === '$') return [parameterDeclaration(cursor).fallback ?? NONE].flat()
  if (cursor.takeName() === '') cursor.fail('a member')
  if (cursor.skip() === '=') return (cursor.at++, cursor.skipLines(), [expression(cursor, true)])
  if (cursor.peek() !== '(') return NONE
  commaList(cursor, parameterDeclaration)
  const callsBase = cursor.skipLines() === ':' && (cursor.at++, cursor.takeKeyword('base'))
  const baseArguments = callsBase ? methodArguments(cursor) : NONE
  cursor.skipLines()
  return [...baseArguments, cursor.nested(scriptBlock)]
}
