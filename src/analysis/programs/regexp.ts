import type { Budget } from '../budget.ts'

/** Even one repeat can take quadratic time, so longer lines are not searched. */
export const MAX_LINE_LENGTH = 256
const MAX_PATTERN_LENGTH = 128
const MAX_ATTEMPTS = 4 * MAX_LINE_LENGTH ** 2
const ATTEMPTS_PER_CHARACTER = 8

const TOKENS = /\\[^]|\[\^?\]?[^\]]*\]|[^]/g
const PLAIN_TEXT = /^[\w\s:=,/-]*$/
const SYNTAX_CHARACTERS = '^$\\.*+?()[]{}|'
const SIMPLE_SET = /^\[\^?(?:a-z|A-Z|0-9|[^\\\]-])+-?\]$/

interface Search {
  readonly extended: boolean
  readonly flags?: string | undefined
  /** The length of the text to search. A shorter one allows more repeats. */
  readonly length?: number
  /** Pays for the search, where the text is too short to stand for its cost. */
  readonly budget?: Budget
}

/**
 * A POSIX regular expression as a JavaScript one, if it is simple enough to be quick: text, sets, anchors, groups and
 * few repeats, each of a single character. Of several alternatives that fit it takes the first, and POSIX the longest.
 */
export function simpleRegExp(
  source: string,
  { extended, flags = '', length = MAX_LINE_LENGTH, budget }: Search,
): RegExp | undefined {
  if (source.length > MAX_PATTERN_LENGTH || source.includes('[:')) return undefined
  if (!budget && PLAIN_TEXT.test(source)) return new RegExp(source, `s${flags}`)
  const tokens = source.match(TOKENS) ?? []
  let attempts = length + 1
  let depth = 0
  let repeatable: 'character' | 'group' | undefined
  let translated = ''
  for (const [nth, token] of tokens.entries()) {
    const character = token.at(-1)!
    const escaped = token.length === 2 && token[0] === '\\'
    const isOperator = token === '*' || (token.length <= 2 && '+?(){}|'.includes(character) && escaped !== extended)
    const isAnchor = extended
      ? '^$'.includes(token)
      : (token === '^' && nth === 0) || (token === '$' && nth === tokens.length - 1)
    if (isOperator) {
      const repeats = '*+'.includes(character)
      if (character === '(') depth++
      if (character === ')' ? --depth < 0 : '{}'.includes(character)) return undefined
      if (repeats ? repeatable !== 'character' : character === '?' && !repeatable) return undefined
      attempts *= repeats ? length + 1 : '?|'.includes(character) ? 2 : 1
    } else if (token.length > 2 ? !SIMPLE_SET.test(token) : escaped && /[\w<>]/.test(character)) return undefined
    const isPlain = !isOperator && !isAnchor && token !== '.' && token.length <= 2
    if (isPlain && SYNTAX_CHARACTERS.includes(character)) translated += '\\'
    translated += isPlain || isOperator ? character : token
    repeatable = isOperator ? (character === ')' ? 'group' : undefined) : isAnchor ? undefined : 'character'
  }
  const isQuick = attempts <= MAX_ATTEMPTS && budget?.affordsText(attempts / ATTEMPTS_PER_CHARACTER) !== false
  return depth === 0 && isQuick ? new RegExp(translated, `s${flags}`) : undefined
}
