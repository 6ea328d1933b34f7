import type { Message } from '../text/message.ts'

/** What the settings page shows for a field or a group. */
export interface Caption {
  readonly label: Message
  readonly help: Message
  /** Shown while a text field is empty. */
  readonly placeholder?: Message
}

interface Field {
  readonly meta: { readonly extra?: unknown }
  extra(key: 'extra', value: unknown): unknown
}

/** Attaches a caption to a schema. Call it last: `role()` would replace the caption. */
export function captioned<Schema extends Field>(field: Schema, caption: Caption): Schema {
  return field.extra('extra', caption) as Schema
}

export function captionOf(field: Field): Caption {
  return field.meta.extra as Caption
}
