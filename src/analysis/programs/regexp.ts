/** Even one repeat can take quadratic time, so longer lines are not searched. */
export const LONGEST_LINE = 256
const LONGEST_PATTERN = 128
const MOST_REPEATS = 1

const TOKENS = /\\[^]|\[\^?\]?[^\]]*\]|[^]/g

/**
 * A POSIX regular expression as a JavaScript one, if it is simple enough to mean the same and to be quick: text, sets,
 * anchors and one repeat of a single character.
 */
export function simpleRegExp(source: string, extended: boolean, flags = ''): RegExp | undefined {
  if (source.length > LONGEST_PATTERN || source.includes('[:')) return undefined
  const tokens = source.match(TOKENS) ?? []
  let repeats = 0
  let translated = ''
  for (const [nth, token] of tokens.entries()) {
    const character = token.at(-1)!
    const escaped = token.length === 2 && token[0] === '\\'
    if (token.length > 2) {
      if (!/^\[\^?(?:a-z|A-Z|0-9|[^\\\]-])+-?\]$/.test(token)) return undefined
      translated += token
    } else if (token === '*' || ('+?'.includes(character) && escaped !== extended)) {
      if (++repeats > MOST_REPEATS || nth === 0 || translated === '^') return undefined
      translated += character
    } else if (('(){}|'.includes(character) && escaped !== extended) || (escaped && /[\w<>]/.test(character))) {
      return undefined
    } else if (token === '.' || (token === '^' && nth === 0) || (token === '$' && nth === tokens.length - 1)) {
      translated += token
    } else translated += character.replace(/[^\w\s]/, '\\$&')
  }
  return new RegExp(translated, `s${flags}`)
}
