// What Windows editors add to a saved text.
import { countBefore } from './search.ts'
import type { Span } from './span.ts'

export const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF/, '')

export interface WithoutCarriageReturns {
  readonly text: string
  /** For each one that was dropped, the offset in `text` of the character after it. */
  readonly dropped: readonly number[]
  /** Takes a span of `text` back to the original. */
  restore<Spanned extends Span>(span: Spanned): Spanned
}

/** Drops the carriage returns that `which` matches: by default, those of CRLF. */
export function withoutCarriageReturns(original: string, which = /\r(?=\n)/g): WithoutCarriageReturns {
  const dropped: number[] = []
  const text = original.replace(which, (_, offset: number) => (dropped.push(offset - dropped.length), ''))
  return {
    text,
    dropped,
    restore(span) {
      const end = span.end + countBefore(dropped, span.end)
      return { ...span, start: Math.min(end, span.start + countBefore(dropped, span.start + 1)), end }
    },
  }
}

/** Whether a script was saved with Windows line ends, as opposed to holding a carriage return in some string. */
export function hasWindowsLineEnds(text: string): boolean {
  const end = text.indexOf('\n')
  return text[(end === -1 ? text.length : end) - 1] === '\r'
}

/** Git Bash, unlike any other, drops each carriage return before it parses, even between quotes. */
export const readByGitBash = (source: string): WithoutCarriageReturns => withoutCarriageReturns(source, /\r/g)

export const asGitBashReads = (source: string): string => readByGitBash(source).text
