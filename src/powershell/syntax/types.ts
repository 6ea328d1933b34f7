import { DIGIT, NAME } from './characters.ts'
import type { Cursor } from './cursor.ts'
import { type PsAttribute, NONE, type PsParameterDeclaration } from './nodes.ts'
import { startsVariable, variable } from './strings.ts'

const TYPE_NAME = /[\p{L}_][\p{L}\p{Nd}_.`+#\\]*/uy
const ARRAY_RANK = /\[[ \t,]*\]/y
const ASSEMBLY = /,[^\]\r\n]+/y
const ATTRIBUTE_START = /\[\s*[\w.]+\s*\(/y
const NAMESPACE = /^system\./

/** `string`, `int[]` or `Dictionary[string, [int]]`, without the arguments. */
export function typeName(cursor: Cursor): string {
  cursor.skipLines()
  let name = (cursor.match(TYPE_NAME) ?? cursor.fail('the name of a type')).toLowerCase().replace(NAMESPACE, '')
  while (cursor.skip() === '[') {
    if (cursor.match(ARRAY_RANK)) name += '[]'
    else cursor.nested(typeArguments)
  }
  return name
}

export function typeArguments(cursor: Cursor): void {
  do {
    cursor.at++
    if (cursor.skipLines() === '[') attribute(cursor)
    else typeName(cursor)
  } while (cursor.skipLines() === ',')
  cursor.expect(']')
}

/** A type or an attribute between its brackets. */
export function attribute(cursor: Cursor): PsAttribute {
  cursor.at++
  const name = typeName(cursor)
  const args = cursor.skip() === '(' ? cursor.nested((at) => commaList(at, attributeArgument)) : undefined
  if (!args) cursor.match(ASSEMBLY)
  cursor.expect(']')
  return { name, args }
}

function attributeArgument(cursor: Cursor): NonNullable<PsAttribute['args']>[number] {
  const name = cursor.is(NAME) && !cursor.is(DIGIT) ? cursor.takeName().toLowerCase() : undefined
  if (name !== undefined && cursor.skip() !== '=') return { name, value: undefined }
  if (name !== undefined) cursor.at++
  cursor.skipLines()
  return { name, value: cursor.grammar.expression(cursor, false) }
}

export function attributes(cursor: Cursor): readonly PsAttribute[] {
  if (cursor.peek() !== '[') return NONE
  const found = [attribute(cursor)]
  while (cursor.skipLines() === '[') found.push(attribute(cursor))
  return found
}

/** Skips `[CmdletBinding()]` and the like, but no type. */
export function skipAttributes(cursor: Cursor): void {
  for (; cursor.sees(ATTRIBUTE_START); cursor.skipLines()) attribute(cursor)
}

/** `(a, b)`, from its opening bracket. */
export function commaList<T>(cursor: Cursor, item: (cursor: Cursor) => T): T[] {
  const items: T[] = []
  cursor.expect('(')
  for (let more = cursor.skipLines() !== ')'; more; more = cursor.take(',')) {
    cursor.skipLines()
    items.push(item(cursor))
    cursor.skipLines()
  }
  cursor.expect(')')
  return items
}

export function parameterDeclaration(cursor: Cursor): PsParameterDeclaration {
  const all = attributes(cursor)
  if (cursor.peek() !== '$' || !startsVariable(cursor)) cursor.fail('a variable')
  const { name } = variable(cursor)
  const before = cursor.at
  const hasFallback = cursor.skipLines() === '='
  cursor.at = hasFallback ? cursor.at + 1 : before
  if (hasFallback) cursor.skipLines()
  return {
    name,
    types: all.filter(({ args }) => !args).map((type) => type.name),
    attributes: all.filter(({ args }) => args),
    fallback: hasFallback ? cursor.nested((at) => at.grammar.expression(at, false)) : undefined,
  }
}
