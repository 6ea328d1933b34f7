/**
 * Text in which each unknown stretch is a numbered gap, spelled with code points that Unicode reserves for a program's
 * own use. Being a string, a template can be joined, used as a path and parsed as a script with its gaps in place,
 * and two uses of one unknown compare equal.
 */
export type Template = string

const GAP_START = '\uFDD0'
const GAP_DIGIT_ZERO = 0xfde0
const GAPS = /\uFDD0[\uFDE0-\uFDEF]*/g
const GAP_DIGITS = /[\uFDE0-\uFDEF]+/g
const KNOWN_CHARACTER = /[^\uFDD0\uFDE0-\uFDEF]/
const LAST_GAP = /\uFDD0[\uFDE0-\uFDEF]*$/

// Templates come in so many of V8's kinds of string that it would look these methods up anew at each call.
const { charCodeAt, includes, indexOf, startsWith } = String.prototype

/** A gap with no number. Two uses of it may stand for different texts. */
export const ANYTHING: Template = GAP_START

/** A last digit of zero, which no number has, marks a gap as the part of a file's name that a `*` matched. */
const WILDCARD_MARK = '\uFDE0'

/** What a `*` leaves in a word. Like `ANYTHING`, it has no number. */
export const WILDCARD: Template = GAP_START + WILDCARD_MARK

export const asWildcard = (gap: Template): Template => gap + WILDCARD_MARK

export const isWildcard = (gap: Template): boolean => gap.endsWith(WILDCARD_MARK)

export const hasWildcard = (template: Template): boolean =>
  includes.call(template, WILDCARD_MARK) && gapsIn(template).some(isWildcard)

/** Most scripts need only the first few, and a string that is built once is flat and already hashed. */
const firstGaps: Template[] = []
const MAX_KEPT_GAPS = 4096

export function numberedGap(number: number): Template {
  const kept = firstGaps[number]
  if (kept) return kept
  let gap = GAP_START
  for (let rest = number; rest > 0; rest >>>= 4) gap += String.fromCharCode(GAP_DIGIT_ZERO + (rest & 15))
  if (number < MAX_KEPT_GAPS) firstGaps[number] = gap
  return gap
}

export const hasGap = (template: Template): boolean => includes.call(template, GAP_START)

export const startsWithGap = (template: Template): boolean => isInGap(charCodeAt.call(template, 0))

export const beginsWith = (template: Template, head: string): boolean =>
  charCodeAt.call(template, 0) === head.charCodeAt(0) && startsWith.call(template, head)

export const gapsIn = (template: Template): readonly Template[] => template.match(GAPS) ?? []

/** The gap that ends the template, if one does. */
export const lastGap = (template: Template): Template | undefined => LAST_GAP.exec(template)?.[0]

export function fillGaps(template: Template, fill: (gap: Template) => string): string {
  return template.replace(GAPS, fill)
}

/** The known stretches. There is one more of them than there are gaps, so the first and last may be empty. */
export const piecesOf = (template: Template): string[] => template.split(GAPS)

/** Whether a template has any known character, which makes it certain not to be empty. */
export const hasKnownText = (template: Template): boolean => KNOWN_CHARACTER.test(template)

export function prefixOf(template: Template): string {
  const end = indexOf.call(template, GAP_START)
  return end === -1 ? template : template.slice(0, end)
}

export function suffixOf(template: Template): string {
  if (isInGap(template.charCodeAt(template.length - 1))) return ''
  let start = template.lastIndexOf(GAP_START) + 1
  while (start > 0 && isGapDigit(template.charCodeAt(start))) start++
  return template.slice(start)
}

const MAX_COMPARED_LENGTH = 256

/** The template without the numbers of its gaps. A long one is left as it is. */
export const shapeOf = (template: Template): string =>
  template.length <= MAX_COMPARED_LENGTH && hasGap(template) ? template.replace(GAP_DIGITS, '') : template

const isGapDigit = (code: number): boolean => code >= GAP_DIGIT_ZERO && code < GAP_DIGIT_ZERO + 16

const isInGap = (code: number): boolean => code >= 0xfdd0 && (code === 0xfdd0 || isGapDigit(code))

export const haveOneShape = (a: Template, b: Template): boolean => a === b || shapeOf(a) === shapeOf(b)
