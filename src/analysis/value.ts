import type { Span } from '../text/span.ts'
import { type Answer, answerOf } from './answer.ts'
import { escapeGlob, withStars } from './glob.ts'
import { ANYTHING, fillGaps, hasGap, hasKnownText, hasWildcard, prefixOf, suffixOf, type Template } from './template.ts'

export type Value = KnownValue | UnknownValue

interface Provenance {
  /** Some of the text was read from a file on disk. It may be a secret: judge it, but never quote it. */
  readonly fromDisk?: boolean
}

export interface KnownValue extends Provenance {
  readonly kind: 'known'
  readonly text: string
}

/** Text that depends on something outside the script. `"fix: $X."` keeps the prefix `fix: ` and the suffix `.`. */
export interface UnknownValue extends Provenance {
  readonly kind: 'unknown'
  readonly prefix: string
  readonly suffix: string
  /** All that is known, with a marker for each gap. Equal templates stand for the same text. Not for display. */
  readonly template: Template
}

/** One argument of a program. Its span is the word that gave it, which for an unknown value is the cause. */
export type Argument = Value &
  Span & {
    /** It holds an unquoted unknown, such as `$FLAGS`, so it may really be several arguments or none. */
    readonly spread: boolean
    /** The span is a word of the outermost script that gave this argument and no other, so it can be rewritten. */
    readonly direct: boolean
    /**
     * The pattern by which the shell picks the files that it stands for, with a backslash before each quoted glob
     * character. A `*` is kept through variables, as in `for f in *.txt; do rm "$f"; done`.
     */
    readonly glob?: Value
  }

export const UNKNOWN: UnknownValue = { kind: 'unknown', prefix: '', suffix: '', template: ANYTHING }

export function valueOf(template: Template): Value {
  if (!hasGap(template)) return { kind: 'known', text: template }
  return { kind: 'unknown', prefix: prefixOf(template), suffix: suffixOf(template), template }
}

export const templateOf = (value: Value): Template => (value.kind === 'known' ? value.text : value.template)

/** All of a known value, or what stands before the first gap. */
export const knownStart = (value: Value): string => (value.kind === 'known' ? value.text : value.prefix)

export function knownArgument(text: string, { start, end }: Span, direct: boolean): Argument {
  return { kind: 'known', text, start, end, spread: false, direct }
}

export function argumentOf(template: Template, span: Span, spread = false, direct = false): Argument {
  if (!hasGap(template)) return knownArgument(template, span, direct)
  const { start, end } = span
  const prefix = prefixOf(template)
  const suffix = suffixOf(template)
  const argument: Argument = { kind: 'unknown', prefix, suffix, template, start, end, spread, direct }
  return hasWildcard(template) ? { ...argument, glob: valueOf(withStars(escapeGlob(template))) } : argument
}

/** The part of an argument from `offset` on, which must lie within its known prefix: the `x` of `--name=x`. */
export function sliceArgument(argument: Argument, offset: number): Argument {
  const rest = argumentOf(templateOf(argument).slice(offset), argument, argument.spread)
  return argument.fromDisk ? { ...rest, fromDisk: true } : rest
}

/** Edits the text of a value. To `edit`, a gap is a few characters that are not letters, spaces or punctuation. */
export function mapValue(value: Value, edit: (template: Template) => Template): Value {
  return joinValues([value], '', edit)
}

export function joinValues(values: readonly Value[], separator: string, edit = (text: Template) => text): Value {
  const joined = valueOf(edit(values.map(templateOf).join(separator)))
  return values.some((value) => value.fromDisk) ? { ...joined, fromDisk: true } : joined
}

/** The text for a person to read, with `…` for each gap. */
export const display = (value: Value): string => fillGaps(templateOf(value), () => '…')

/** The same for a message or a log, which must not repeat what was read from a file: it may hold a secret. */
export const displaySafely = (value: Value): string => (value.fromDisk ? '…' : display(value))

/** Whether a text is not empty. */
export const isFilled = (text: Template): Answer => (hasKnownText(text) ? 'yes' : text === '' ? 'no' : 'maybe')

export function startsWith(value: Value, head: string): Answer {
  if (value.kind === 'known') return answerOf(value.text.startsWith(head))
  if (value.prefix.startsWith(head)) return 'yes'
  return head.startsWith(value.prefix) ? 'maybe' : 'no'
}

export function endsWith(value: Value, tail: string): Answer {
  if (value.kind === 'known') return answerOf(value.text.endsWith(tail))
  if (value.suffix.endsWith(tail)) return 'yes'
  return tail.endsWith(value.suffix) ? 'maybe' : 'no'
}

export function equals(value: Value, text: string): Answer {
  if (value.kind === 'known') return answerOf(value.text === text)
  return text.startsWith(value.prefix) && text.slice(value.prefix.length).endsWith(value.suffix) ? 'maybe' : 'no'
}

export function isSame(left: Template, right: Template): Answer {
  if (!hasGap(right)) return equals(valueOf(left), right)
  return hasGap(left) ? 'maybe' : equals(valueOf(right), left)
}
