import { type Answer, answerOf } from '../answer.ts'
import type { Budget } from '../budget.ts'
import { isLiteral, scan, type Token, tokenize } from '../glob.ts'
import { ANYTHING, hasGap, hasKnownText, prefixOf, startsWithGap, suffixOf, type Template } from '../template.ts'

const MAX_PATTERN_LENGTH = 1024

export function matches(text: Template, pattern: Template, budget: Budget): Answer {
  if (pattern === '*') return 'yes'
  if (hasGap(pattern)) return 'maybe'
  if (isLiteral(pattern) && !hasGap(text)) return answerOf(text === pattern)
  // Patterns are matched against the known start of a text, and this one has none.
  if (startsWithGap(text) && /^[^*]/.test(pattern)) return 'maybe'
  const tokens = tokensFor(text, pattern, budget)
  if (!tokens) return 'maybe'
  const characters = [...prefixOf(text)]
  const { lengths, undecided } = scan(tokens, characters, 0)
  if (!hasGap(text)) return answerOf(lengths.at(-1) === characters.length)
  if (lengths.length > 0 && tokens.at(-1)?.kind === 'star') return 'yes'
  // `"a$x"` matches `a` if the gap is empty.
  const mayEndHere = lengths.at(-1) === characters.length && !hasKnownText(text.slice(prefixOf(text).length))
  return undecided || mayEndHere ? 'maybe' : 'no'
}

/** `${text#pattern}` and its three relatives. */
export function trimPattern(text: Template, operator: string, pattern: Template, budget: Budget): Template {
  const tokens = tokensFor(text, pattern, budget)
  if (!tokens) return ANYTHING
  const characters = [...text]
  const fromEnd = operator.startsWith('%')
  const [ordered, subject] = fromEnd ? [tokens.toReversed(), characters.toReversed()] : [tokens, characters]
  const known = [...(fromEnd ? suffixOf(text) : prefixOf(text))].length
  const { lengths, undecided } = scan(ordered, subject.slice(0, known), 0)
  const shortest = operator.length === 1
  if (hasGap(text) && undecided && !(shortest && lengths.length > 0)) return ANYTHING
  const cut = lengths.at(shortest ? 0 : -1) ?? 0
  return (fromEnd ? characters.slice(0, characters.length - cut) : characters.slice(cut)).join('')
}

/** `${text/pattern/replacement}` and its three relatives. */
export function replacePattern(
  text: Template,
  operator: string,
  pattern: Template,
  replace: (match: string) => Template,
  budget: Budget,
): Template {
  const tokens = tokensFor(text, pattern, budget)
  if (!tokens || hasGap(text)) return ANYTHING
  if (pattern === '' && (operator === '/' || operator === '//')) return text
  const characters = [...text]
  let result = ''
  let at = 0
  do {
    const { lengths, scanned } = scan(tokens, characters, at)
    const length = lengths.at(-1)
    const found = length !== undefined && (operator !== '/%' || at + length === characters.length)
    const piece = found ? replace(characters.slice(at, at + length).join('')) : (characters[at] ?? '')
    if (!budget.affordsItems(scanned * tokens.length) || !budget.affordsText(piece.length)) return ANYTHING
    result += piece
    at += found ? length : 1
    if (operator === '/#' || (found && (operator !== '//' || length === 0))) break
  } while (at < characters.length + (operator === '/%' ? 1 : 0))
  return result + characters.slice(at).join('')
}

function tokensFor(text: Template, pattern: Template, budget: Budget): Token[] | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH || hasGap(pattern)) return undefined
  if (!budget.affordsText(4 * text.length * (pattern.length + 1))) return undefined
  return tokenize(pattern)
}
