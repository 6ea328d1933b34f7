import { type Answer, answerOf } from '../answer.ts'
import type { Budget } from '../budget.ts'
import { ANYTHING, hasGap, prefixOf, suffixOf, type Template } from '../template.ts'

/** `*`, or a test of one character. Patterns are matched without backtracking, so no pattern can be slow. */
type Token = '*' | ((character: string) => boolean)

const TOKENS = /\\[^]|\[[!^]?\]?(?:\[:\w+:\]|\\[^]|[^\]\\]){0,256}\]|[^]/gu
const SET_MEMBERS = /\[:(\w+):\]|\\?([^])(?:-\\?([^]))?/gu
const MAX_PATTERN_LENGTH = 1024

const isLower = (character: string): boolean => character !== character.toUpperCase()
const isUpper = (character: string): boolean => character !== character.toLowerCase()
const matching = (pattern: RegExp) => (character: string) => pattern.test(character)

/** Unicode properties would be more exact, but V8 builds their tables as soon as the module loads. */
const CLASSES: Readonly<Record<string, (character: string) => boolean>> = {
  alnum: matching(/[\da-z\u00c0-\uffff]/i),
  alpha: matching(/[a-z\u00c0-\uffff]/i),
  blank: matching(/[ \t]/),
  digit: matching(/\d/),
  lower: isLower,
  punct: matching(/[!-/:-@[-`{-~]/),
  space: matching(/\s/),
  upper: isUpper,
  xdigit: matching(/[\da-f]/i),
}

export const isInClass = (name: string, character: string): boolean =>
  Object.hasOwn(CLASSES, name) && CLASSES[name]!(character)

export const escapePattern = (text: Template): Template => text.replace(/[\\*?[\]!^-]/g, '\\$&')

export function matches(text: Template, pattern: Template, budget: Budget): Answer {
  if (pattern === '*') return 'yes'
  const tokens = tokensFor(text, pattern, budget)
  if (!tokens) return 'maybe'
  const characters = [...prefixOf(text)]
  const { lengths, undecided } = scan(tokens, characters, 0)
  if (!hasGap(text)) return answerOf(lengths.at(-1) === characters.length)
  if (lengths.length > 0 && tokens.at(-1) === '*') return 'yes'
  return undecided ? 'maybe' : 'no'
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
  return (pattern.match(TOKENS) ?? []).map((token): Token => {
    if (token === '*') return token
    if (token === '?') return () => true
    if (token.length > 2 && token.startsWith('[')) return setOf(token.slice(1, -1))
    const literal = token.length > 1 && token.startsWith('\\') ? token.slice(1) : token
    return (character) => character === literal
  })
}

function setOf(body: string): Token {
  const negated = /^[!^]/.test(body)
  const members = [...body.slice(negated ? 1 : 0).matchAll(SET_MEMBERS)]
  return (character) =>
    negated !==
    members.some(([, name, low, high = low]) =>
      name ? isInClass(name, character) : low! <= character && character <= high!,
    )
}

/** The lengths of all matches that start at `from`. It is `undecided` if more text could give another. */
function scan(tokens: readonly Token[], characters: readonly string[], from: number) {
  const lengths: number[] = []
  const add = (states: Set<number>, state: number): Set<number> => {
    while (tokens[state] === '*') states.add(state++)
    return states.add(state)
  }
  let states = add(new Set(), 0)
  let at = from
  for (; states.size > 0; at++) {
    if (states.has(tokens.length)) lengths.push(at - from)
    if (at === characters.length) break
    const next = new Set<number>()
    for (const state of states) {
      const token = tokens[state]
      if (token === '*') add(next, state)
      else if (token?.(characters[at]!)) add(next, state + 1)
    }
    states = next
  }
  return { lengths, scanned: at - from, undecided: [...states].some((state) => state < tokens.length) }
}
