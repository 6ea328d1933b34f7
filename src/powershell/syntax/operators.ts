import { DASH } from './characters.ts'
import type { Cursor } from './cursor.ts'

const COMPARISONS = 'eq ne ge gt le lt like notlike match notmatch replace contains notcontains in notin split'
const withCaseForms = (names: string) => names.split(' ').flatMap((name) => [`-${name}`, `-c${name}`, `-i${name}`])

/** From the loosest to the tightest. */
const PRECEDENCES = new Map(
  [
    ['-and', '-or', '-xor'],
    ['-band', '-bor', '-bxor'],
    [...withCaseForms(COMPARISONS), '-is', '-isnot', '-as', '-join', '-shl', '-shr'],
    ['??'],
    ['+', '-'],
    ['*', '/', '%'],
    ['-f'],
    ['..'],
  ].flatMap((operators, level) => operators.map((operator) => [operator, level + 1] as const)),
)

const PREFIXES = new Set(['!', '+', '-', '++', '--', '-not', '-bnot', '-join', ...withCaseForms('split')])
const LETTERS = /[a-z]*/iy

/** The operator that starts here, in lower case and with plain dashes, or nothing. The `+` of `+=` is none. */
export function peekOperator(cursor: Cursor): string {
  const first = cursor.peek()
  const second = cursor.peek(1)
  switch (first) {
    case '+':
      return second === '=' ? '' : second === '+' ? '++' : first
    case '*':
      return second === '=' || second === '>' ? '' : first
    case '/':
    case '%':
      return second === '=' ? '' : first
    case '.':
      return second === '.' ? '..' : ''
    case '?':
      return second === '?' && cursor.peek(2) !== '=' ? '??' : ''
    case '!':
      return first
  }
  if (!cursor.is(DASH) || second === '=') return ''
  if (cursor.is(DASH, 1)) return '--'
  LETTERS.lastIndex = cursor.at + 1
  return `-${LETTERS.exec(cursor.source)![0].toLowerCase()}`
}

/** Zero for what is no binary operator. */
export const precedenceOf = (operator: string): number => (operator === '' ? 0 : (PRECEDENCES.get(operator) ?? 0))

export const isPrefix = (operator: string): boolean => operator !== '' && PREFIXES.has(operator)
