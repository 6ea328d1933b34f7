/** Ends a bare word. */
export const ENDS_WORD = 1
export const BLANK = 2
/** A letter, a digit or `_`. */
export const NAME = 4
export const SINGLE_QUOTE = 8
export const DOUBLE_QUOTE = 16
export const DASH = 32
export const DIGIT = 64
/** `$` and the backtick. */
export const EXPANDS = 128
export const QUOTE = SINGLE_QUOTE | DOUBLE_QUOTE

const ASCII = Uint8Array.from({ length: 128 }, (_, code) => classify(String.fromCharCode(code)))

/** PowerShell takes typographic quotes and dashes for plain ones. */
function classify(character: string): number {
  if (/[\p{L}_]/u.test(character)) return NAME
  if (/\p{Nd}/u.test(character)) return character <= '9' ? NAME | DIGIT : NAME
  if (/[\t\v\f\u0085\p{Z}]/u.test(character)) return BLANK | ENDS_WORD
  if ('\r\n&(),;{|}'.includes(character)) return ENDS_WORD
  if ("'\u2018\u2019\u201A\u201B".includes(character)) return SINGLE_QUOTE
  if ('"\u201C\u201D\u201E'.includes(character)) return DOUBLE_QUOTE
  if ('-\u2013\u2014\u2015'.includes(character)) return DASH
  return '$`'.includes(character) ? EXPANDS : 0
}

/** The classes of the character at `at`, as bits. The end of the text ends a word. */
export function classAt(text: string, at: number): number {
  if (at >= text.length) return ENDS_WORD
  const code = text.charCodeAt(at)
  return code < 128 ? ASCII[code]! : classify(text[at]!)
}

/** The first offset from `from` whose character is of none of the classes. */
export function pastAll(text: string, from: number, classes: number): number {
  let at = from
  while (at < text.length && classAt(text, at) & classes) at++
  return at
}

/** The first offset from `from` whose character is of one of the classes, or the end. */
export function nextOf(text: string, from: number, classes: number): number {
  let at = from
  while (at < text.length && !(classAt(text, at) & classes)) at++
  return at
}
