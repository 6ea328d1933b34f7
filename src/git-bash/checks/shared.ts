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

/** Windows programs whose flags start with a slash. They want backslashes in their paths for the same reason. */
// oxfmt-ignore
export const SLASH_FLAG_PROGRAMS: ReadonlySet<string> = new Set([
  'attrib', 'cmd', 'dism', 'findstr', 'icacls', 'ipconfig', 'msiexec', 'reg', 'robocopy', 'sc', 'schtasks', 'setx',
  'systeminfo', 'takeown', 'taskkill', 'tasklist', 'where', 'wmic', 'xcopy',
])

/** Programs whose arguments are mostly patterns, formats or prose, where `a\b` and `%a%` are no path or variable. */
// oxfmt-ignore
export const TEXT_PROGRAMS: ReadonlySet<string> = new Set([
  'awk', 'cut', 'date', 'echo', 'egrep', 'fgrep', 'grep', 'jq', 'perl', 'printf', 'rg', 'sed', 'tr',
])
