import { block } from './blocks.ts'
import { DASH, DIGIT, NAME } from './characters.ts'
import { argument, chain, endsCommand } from './commands.ts'
import type { Cursor } from './cursor.ts'
import { directive, functionDefinition, trap, typeDefinition } from './declarations.ts'
import { nameOrValue } from './expressions.ts'
import {
  type PsForeach,
  type PsIf,
  type PsJump,
  type PsLoop,
  NONE,
  type PsStatement,
  type PsSwitch,
  type PsTry,
} from './nodes.ts'
import { startsVariable, variable } from './strings.ts'
import { attributes, skipAttributes } from './types.ts'

/** Reads a statement from after its keyword, which began at `start`. */
type Rule = (cursor: Cursor, start: number, keyword: string, label: string | undefined) => PsStatement

const reserved: Rule = (cursor, start) => cursor.fail('a word that is not reserved', start)

const RULES = new Map<string, Rule>([
  ['if', ifStatement],
  ['while', whileLoop],
  ['do', doLoop],
  ['for', forLoop],
  ['foreach', foreachLoop],
  ['switch', switchStatement],
  ['try', tryStatement],
  ['trap', trap],
  ...['function', 'filter', 'workflow'].map((keyword) => [keyword, functionDefinition] as const),
  ...['class', 'enum'].map((keyword) => [keyword, typeDefinition] as const),
  ...['using', 'data'].map((keyword) => [keyword, directive] as const),
  ...['return', 'exit', 'throw', 'break', 'continue'].map((keyword) => [keyword, jump] as const),
  ...['from', 'define', 'var'].map((keyword) => [keyword, reserved] as const),
])

const LABEL = /:[a-z_]\w*\s+(?=(?:while|do|for|foreach|switch)[\s({])/iy

export function statement(cursor: Cursor): PsStatement {
  const start = cursor.at
  const first = cursor.peek()
  if (first === '[') skipAttributes(cursor)
  const label = first === ':' ? cursor.match(LABEL)?.slice(1).trim().toLowerCase() : undefined
  const keyword = cursor.is(NAME) && !cursor.is(DIGIT) ? cursor.peekKeyword() : ''
  const rule = keyword === '' ? undefined : RULES.get(keyword)
  if (!rule) return chain(cursor)
  cursor.at += keyword.length
  return rule(cursor, start, keyword, label)
}

const innerPipeline = (cursor: Cursor): PsStatement => (cursor.skipLines(), cursor.nested(chain))

function inParentheses(cursor: Cursor): PsStatement {
  cursor.expect('(')
  const inner = innerPipeline(cursor)
  cursor.expect(')')
  return inner
}

function ifStatement(cursor: Cursor, start: number): PsIf {
  const branches: PsIf['branches'][number][] = []
  do branches.push({ condition: inParentheses(cursor), body: block(cursor) })
  while (cursor.takeKeyword('elseif'))
  const otherwise = cursor.takeKeyword('else') ? block(cursor) : NONE
  return { kind: 'if', start, end: cursor.at, branches, otherwise }
}

function whileLoop(cursor: Cursor, start: number, _: string, label: string | undefined): PsLoop {
  const [condition, body] = [inParentheses(cursor), block(cursor)]
  return { kind: 'loop', start, end: cursor.at, label, keyword: 'while', condition, body }
}

function doLoop(cursor: Cursor, start: number, _: string, label: string | undefined): PsLoop {
  const body = block(cursor)
  const until = cursor.takeKeyword('until')
  if (!until && !cursor.takeKeyword('while')) cursor.fail('"while" or "until"')
  const condition = inParentheses(cursor)
  return { kind: 'loop', start, end: cursor.at, label, keyword: until ? 'do-until' : 'do-while', condition, body }
}

function forLoop(cursor: Cursor, start: number, _: string, label: string | undefined): PsLoop {
  cursor.expect('(')
  const [initial, condition, update] = [';', ';', ''].map((separator) => {
    const part = ';)'.includes(cursor.skipLines()) ? undefined : innerPipeline(cursor)
    cursor.take(separator)
    return part
  })
  cursor.expect(')')
  const body = block(cursor)
  return { kind: 'loop', start, end: cursor.at, label, keyword: 'for', initial, condition, update, body }
}

function foreachLoop(cursor: Cursor, start: number, _: string, label: string | undefined): PsForeach {
  cursor.expect('(')
  if (cursor.skipLines() !== '$' || !startsVariable(cursor)) cursor.fail('a variable')
  const each = variable(cursor)
  cursor.skipLines()
  if (cursor.takeName().toLowerCase() !== 'in') cursor.fail('"in"')
  const items = innerPipeline(cursor)
  cursor.expect(')')
  const body = block(cursor)
  return { kind: 'foreach', start, end: cursor.at, label, variable: each, items, body }
}

function switchStatement(cursor: Cursor, start: number, _: string, label: string | undefined): PsSwitch {
  const flags: string[] = []
  let file: PsSwitch['subject'] | undefined
  while ((cursor.skipLines(), cursor.is(DASH))) {
    cursor.at++
    const flag = cursor.takeName().toLowerCase()
    flags.push(flag)
    if (flag.startsWith('f')) file = (cursor.skipLines(), argument(cursor))
  }
  const subject = file ?? inParentheses(cursor)
  const clauses: PsSwitch['clauses'][number][] = []
  cursor.expect('{')
  while (cursor.skipLines(';') !== '}') clauses.push({ pattern: argument(cursor), body: block(cursor) })
  return { kind: 'switch', start, end: ++cursor.at, label, flags, subject, clauses }
}

function tryStatement(cursor: Cursor, start: number): PsTry {
  const body = block(cursor)
  const catches: PsStatement[][] = []
  while (cursor.takeKeyword('catch')) {
    while (cursor.skipLines(',') === '[') attributes(cursor)
    catches.push(block(cursor))
  }
  const cleansUp = cursor.takeKeyword('finally')
  if (!cleansUp && catches.length === 0) cursor.fail('"catch" or "finally"')
  const cleanup = cleansUp ? block(cursor) : NONE
  return { kind: 'try', start, end: cursor.at, body, catches, cleanup }
}

function jump(cursor: Cursor, start: number, keyword: string): PsJump {
  const next = cursor.skip()
  const takesLabel = keyword === 'break' || keyword === 'continue'
  const isBare = endsCommand(next) && (takesLabel || next !== '&' || cursor.peek(1) === '&')
  const value = isBare ? undefined : takesLabel ? nameOrValue(cursor) : cursor.nested(chain)
  const end = value?.end ?? start + keyword.length
  return { kind: 'jump', start, end, keyword: keyword as PsJump['keyword'], value }
}
