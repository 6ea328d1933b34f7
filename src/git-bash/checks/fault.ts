import type { Annotation, Message } from '../../text/message.ts'
import type { Span } from '../../text/span.ts'
import type { Edit } from '../../text/edit.ts'
import type { Outline } from '../outline.ts'

/** Something that goes wrong in Git Bash, and the edits that put it right. */
export interface Fault extends Annotation {
  readonly edits: readonly Edit[]
}

export type WindowsCheck = (outline: Outline) => Iterable<Fault>

/** A fault that is put right by writing `text` in its place. */
export function replacement({ start, end }: Span, text: string, message: Message): Fault {
  return { start, end, message, edits: [{ start, end, text }] }
}
