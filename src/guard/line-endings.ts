import { countBefore } from '../text/search.ts'
import type { Span } from '../text/span.ts'

export interface Normalized {
  readonly text: string
  /** Takes a span of `text` back to the original. */
  restore<Spanned extends Span>(span: Spanned): Spanned
}

/** Whether a script was saved with Windows line ends, as opposed to holding a carriage return in some string. */
export function hasWindowsLineEnds(text: string): boolean {
  const end = text.indexOf('\n')
  return text[(end === -1 ? text.length : end) - 1] === '\r'
}

/** Turns CRLF into LF. A terminal ends a line at a lone carriage return too. */
export function normalizeLineEnds(original: string, terminal: boolean): Normalized {
  const removed: number[] = []
  const text = original.replace(terminal ? /\r\n?/g : /\r(?:\n|$)/g, (ending, offset: number) => {
    if (ending.length === 2) removed.push(offset - removed.length)
    return '\n'
  })

  const restoreOffset = (offset: number): number => offset + countBefore(removed, offset)
  return { text, restore: (span) => ({ ...span, start: restoreOffset(span.start), end: restoreOffset(span.end) }) }
}
