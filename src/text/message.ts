import type { Span } from './span.ts'

export type Locale = 'en' | 'zh'

/** Text for a person or a model. Both languages are required, so a missing translation fails the build. */
export type Message = Readonly<Record<Locale, string>>

/** A message about a range of some text, before a language is chosen. */
export interface Annotation extends Span {
  readonly message: Message
}
