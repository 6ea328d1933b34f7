import type { Message } from '../text/message.ts'
import type { Format } from './formats.ts'

export interface Annotations {
  /** For editors, in the published JSON Schema. */
  readonly description?: string
  readonly default?: unknown
  readonly label?: Message
  readonly help?: Message
  /** Shown while a text field is empty. */
  readonly placeholder?: Message
  readonly multiline?: boolean
  /** Still read, but left off the settings page. */
  readonly hidden?: boolean
  /** The id of the rule that this switch turns off when it is `false`. */
  readonly turnsOff?: string
}

/**
 * The part of JSON Schema that our files need, with captions. We check it ourselves because the hook reads these
 * files, and loading a validation library would take longer than all its other work.
 */
export type Schema = Annotations &
  (
    | { readonly enum: readonly (string | number)[] }
    | { readonly anyOf: readonly Schema[] }
    | { readonly type: 'boolean' }
    | { readonly type: 'string'; readonly minLength?: 1; readonly format?: Format }
    | { readonly type: 'integer'; readonly minimum: number; readonly maximum?: number }
    | { readonly type: 'array'; readonly items: Schema; readonly minItems?: 1 }
    | ObjectSchema
  )

export interface ObjectSchema extends Annotations {
  readonly type: 'object'
  readonly properties: Readonly<Record<string, Schema>>
  /** An object that lacks one of these keys is unsound as a whole. */
  readonly required?: readonly string[]
  /** What other keys may hold. Without it they are ignored. */
  readonly additionalProperties?: Schema | false
}

/** The type of a value that fits the schema, with its defaults filled in. */
export type Infer<S> = S extends { enum: readonly (infer Choice)[] }
  ? Choice
  : S extends { items: infer Item }
    ? readonly Infer<Item>[]
    : S extends { properties: infer Properties }
      ? { readonly [Key in keyof Properties]: Infer<Properties[Key]> }
      : S extends { type: infer Type extends keyof Scalars }
        ? Scalars[Type]
        : never

interface Scalars {
  boolean: boolean
  string: string
  integer: number
}

/** An object that may have no other keys. */
export const objectOf = <const Properties extends ObjectSchema['properties']>(properties: Properties) =>
  ({ type: 'object', properties, additionalProperties: false }) as const

export const integer = (minimum: number, maximum: number | undefined, initial: number) =>
  ({ type: 'integer', minimum, maximum, default: initial }) as const

export const listOfNames = { type: 'array', items: { type: 'string', minLength: 1 } } as const satisfies Schema

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export function defaultsOf<S extends Schema>(schema: S): Infer<S> {
  if (!('properties' in schema)) return schema.default as Infer<S>
  const entries = Object.entries(schema.properties).map(([key, field]) => [key, defaultsOf(field) as unknown])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
