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
}

export function captionOf(field: Field): Caption {
  return field.meta.extra as Caption
}
