import { type Answer, answerOf } from '../../analysis/answer.ts'
import type { ScriptText } from '../../analysis/state/context.ts'
import { ANYTHING, hasGap, type Template } from '../../analysis/template.ts'
import { isFilled } from '../../analysis/value.ts'
import type { PsScriptBlock } from '../syntax/nodes.ts'

/** An object of which only the text may be known. */
export interface Opaque {
  readonly kind: 'opaque'
  readonly text: Template
}

/** Any number of strings, such as the lines that a program prints. The text has a line feed between them. */
export interface Lines {
  readonly kind: 'lines'
  readonly text: Template
}

/** A hashtable or custom object. Its keys are in lower case. */
export interface Table {
  readonly kind: 'table'
  readonly entries: ReadonlyMap<string, PsValue>
}

export interface BlockValue {
  readonly kind: 'block'
  readonly node: PsScriptBlock
  readonly origin: ScriptText
}

/** A file or folder as `Get-Item` gives it, by its full path. With a `glob` it stands for all that match. */
export interface FileItem {
  readonly kind: 'file'
  readonly text: Template
  readonly glob?: Template
  /** Looks up the items that the glob stands for. */
  readonly matches?: () => readonly PsValue[]
  readonly isFolder?: boolean
  /** Present when a listing has picked it, and true when that went through all the folders below. */
  readonly isDeep?: boolean
}

/** A string is a template, so parts of it may be unknown. No value is ever changed in place. */
export type PsValue =
  | Template
  | number
  | boolean
  | null
  | readonly PsValue[]
  | Opaque
  | Lines
  | Table
  | BlockValue
  | FileItem

export const OPAQUE: Opaque = { kind: 'opaque', text: ANYTHING }
/** The length of a file. An empty file holds no work and is as good as absent, so this is taken not to be 0. */
export const FILE_LENGTH: Opaque = { kind: 'opaque', text: ANYTHING }
export const ANY_LINES: Lines = { kind: 'lines', text: ANYTHING }

export const isList = (value: PsValue): value is readonly PsValue[] => Array.isArray(value)

type Tagged = Extract<PsValue, { kind: string }>

export function is<Kind extends Tagged['kind']>(
  kind: Kind,
  value: PsValue | undefined,
): value is Extract<Tagged, { kind: Kind }> {
  return typeof value === 'object' && (value as Tagged | null)?.kind === kind
}

/** Whether it may stand for any number of values. */
export const isMany = (value: PsValue): boolean => is('lines', value) || (is('file', value) && value.glob !== undefined)

/** The items one by one, for code that tells the files of a glob apart. */
export const eachMatch = (item: PsValue): readonly PsValue[] => (is('file', item) && item.matches?.()) || [item]

/** What a pipeline or a loop gets from it, one by one. */
export const itemsOf = (value: PsValue | undefined): readonly PsValue[] =>
  value === null || value === undefined ? [] : isList(value) ? value : [value]

/** What the output of a statement is as a value. */
export const unwrap = (items: readonly PsValue[]): PsValue => (items.length > 1 ? items : (items[0] ?? null))

export const fromAnswer = (answer: Answer): PsValue => (answer === 'maybe' ? OPAQUE : answer === 'yes')

export function truthOf(value: PsValue): Answer {
  if (typeof value === 'string') return isFilled(value)
  if (value === null || typeof value !== 'object') return answerOf(Boolean(value))
  if (isMany(value) || is('opaque', value)) return 'maybe'
  if (!isList(value)) return 'yes'
  if (value.length === 1) return isList(value[0]!) ? answerOf(value[0].length > 0) : truthOf(value[0]!)
  return value.some(isMany) ? 'maybe' : answerOf(value.length > 0)
}

const MULTIPLIERS = 'kmgtp'
const NUMERAL = /^([-+]?)(0x[\da-f]+|0b[01]+|[\d.]+(?:e[-+]?\d+)?)(?:u[lsy]?|[ldnsy])?(?:([kmgtp])b)?$/i

export function numberOf(value: PsValue): number | undefined {
  if (typeof value !== 'string') return value === null || typeof value !== 'object' ? Number(value) : undefined
  if (value.length > 64) return undefined
  const [, sign, digits, multiplier] = NUMERAL.exec(value.trim() || '0') ?? []
  const scale = multiplier ? 1024 ** (MULTIPLIERS.indexOf(multiplier.toLowerCase()) + 1) : 1
  const number = Number(digits) * scale * (sign === '-' ? -1 : 1)
  return Number.isNaN(number) ? undefined : number
}

/** Whether it is a string, number, Boolean or null, with nothing unknown about it. */
export const isPlain = (value: PsValue): value is string | number | boolean | null =>
  typeof value === 'string' ? !hasGap(value) : value === null || typeof value !== 'object'
