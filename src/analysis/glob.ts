// The one glob matcher, for Bash's patterns and git's. It follows all positions in the pattern at once and never
// backtracks, so its time is linear in the text.
import { hasGap, isWildcard, fillGaps, type Template } from './template.ts'

/**
 * - `text`: `*` matches anything, as in `case`, a refspec or a plain pathspec.
 * - `path`: wildcards stop at a slash and a `**` between slashes spans folders, as in git's `:(glob)`.
 * - `files`: the same, but no wildcard matches the dot that starts a name, as when a shell expands `*.env`.
 */
export type GlobMode = 'text' | 'path' | 'files'

export interface Token {
  /** A `literal` or a `set` takes one character, a `star` any number, and `folders` any number of whole folders. */
  readonly kind: 'literal' | 'set' | 'star' | 'folders'
  readonly accepts: (character: string) => boolean
}

const TOKENS = /\*+|\\[^]|\[[!^]?\]?(?:\[:\w+:\]|\\[^]|[^\]\\]){0,256}\]|[^]/gu
const SET_MEMBERS = /\[:(\w+):\]|\\?([^])(?:-\\?([^]))?/gu

const matching = (pattern: RegExp) => (character: string) => pattern.test(character)

/** Unicode properties would be more exact, but V8 builds their tables as soon as the module loads. */
const CLASSES: Readonly<Record<string, Token['accepts']>> = {
  alnum: matching(/[\da-z\u00c0-\uffff]/i),
  alpha: matching(/[a-z\u00c0-\uffff]/i),
  blank: matching(/[ \t]/),
  cntrl: matching(/[^ -~\u00a0-\uffff]/),
  digit: matching(/\d/),
  graph: matching(/[!-~\u00a1-\uffff]/),
  lower: (character) => character !== character.toUpperCase(),
  print: matching(/[ -~\u00a0-\uffff]/),
  punct: matching(/[!-/:-@[-`{-~]/),
  space: matching(/\s/),
  upper: (character) => character !== character.toLowerCase(),
  xdigit: matching(/[\da-f]/i),
}

export const isInClass = (name: string, character: string): boolean =>
  Object.hasOwn(CLASSES, name) && CLASSES[name]!(character)

/** A pattern that matches only `text`. */
export const escapeGlob = (text: Template): Template => text.replace(/[\\*?[\]!^-]/g, '\\$&')

/** Puts a `*` back for each gap that a `*` left. */
export const withStars = (pattern: Template): Template =>
  hasGap(pattern) ? fillGaps(pattern, (gap) => (isWildcard(gap) ? '*' : gap)) : pattern

export const isLiteral = (pattern: string): boolean => !/[\\*?[]/.test(pattern)

/** Reads a pattern once, and returns a test of whether it matches the whole of a text. */
export function globMatcher(pattern: string, mode: GlobMode = 'text'): (text: string) => boolean {
  if (isLiteral(pattern)) return (text) => text === pattern
  const tokens = tokenize(pattern, mode)
  return (text) => {
    const characters = [...text]
    return scan(tokens, characters, 0, mode).lengths.at(-1) === characters.length
  }
}

const anyCharacter = (): boolean => true

export function tokenize(pattern: string, mode: GlobMode = 'text'): Token[] {
  const pieces = pattern.match(TOKENS) ?? []
  const inName = (accepts: Token['accepts']): Token['accepts'] =>
    mode === 'text' ? accepts : (character) => character !== '/' && accepts(character)
  const tokens: Token[] = []
  for (let nth = 0; nth < pieces.length; nth++) {
    const piece = pieces[nth]!
    const spansFolders = mode !== 'text' && piece === '**' && (pieces[nth - 1] ?? '/') === '/'
    if (spansFolders && (pieces[nth + 1] ?? '/') === '/') {
      tokens.push({ kind: pieces[++nth] ? 'folders' : 'star', accepts: anyCharacter })
    } else if (piece[0] === '*') tokens.push({ kind: 'star', accepts: inName(anyCharacter) })
    else if (piece === '?') tokens.push({ kind: 'set', accepts: inName(anyCharacter) })
    else if (piece[0] === '[' && piece.length > 2) tokens.push({ kind: 'set', accepts: inName(setOf(piece)) })
    else {
      const literal = piece[0] === '\\' && piece.length > 1 ? piece.slice(1) : piece
      tokens.push({ kind: 'literal', accepts: (character) => character === literal })
    }
  }
  return tokens
}

/** `[!a-z[:digit:]]` */
function setOf(brackets: string): Token['accepts'] {
  const negated = /^.[!^]/.test(brackets)
  const members = [...brackets.slice(negated ? 2 : 1, -1).matchAll(SET_MEMBERS)]
  return (character) =>
    negated !==
    members.some(([, name, low, high = low]) =>
      name ? isInClass(name, character) : low! <= character && character <= high!,
    )
}

/** The lengths of all matches that start at `from`. It is `undecided` if more text could give another. */
export function scan(tokens: readonly Token[], characters: readonly string[], from: number, mode: GlobMode = 'text') {
  const lengths: number[] = []
  /** The positions in the pattern that the text so far can lead to, in ascending order. */
  let states: number[] = []
  enter(states, tokens, 0, true)
  let at = from
  for (; states.length > 0; at++) {
    if (states.at(-1) === tokens.length) lengths.push(at - from)
    if (at === characters.length) break
    const character = characters[at]!
    const isHidden = mode === 'files' && character === '.' && (at === from || characters[at - 1] === '/')
    const next: number[] = []
    for (const state of states) {
      const token = tokens[state]
      if (!token?.accepts(character)) continue
      if (isHidden && (token.kind !== 'literal' || tokens[state - 1]?.kind === 'star')) continue
      const repeats = token.kind === 'star' || token.kind === 'folders'
      // A `*` that matches anything can stand in for all earlier positions.
      if (repeats && mode === 'text') next.length = 0
      enter(next, tokens, repeats ? state : state + 1, character === '/')
    }
    states = next
  }
  return { lengths, scanned: at - from, undecided: states.length > 0 && states[0]! < tokens.length }
}

/** Adds a position, and those after it that need no further character. */
function enter(states: number[], tokens: readonly Token[], first: number, startsName: boolean): void {
  for (let state = first; ; state++) {
    if (!(state <= states.at(-1)!)) states.push(state)
    const kind = tokens[state]?.kind
    if (kind !== 'star' && !(kind === 'folders' && startsName)) return
  }
}
