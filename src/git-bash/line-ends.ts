import type { Span } from '../text/span.ts'

/** Git Bash, unlike any other, drops each carriage return before it parses, even between quotes. */
export const asGitBashReads = (source: string): string => source.replaceAll('\r', '')

/** Returns a function that carries a span of `asGitBashReads(source)` back to `source`. */
export function spansIn(source: string): (span: Span) => Span {
  if (!source.includes('\r')) return ({ start, end }) => ({ start, end })
  const offsets = Array.from(source.matchAll(/[^\r]/g), ({ index }) => index)
  return ({ start, end }) => ({ start: offsets[start]!, end: offsets[end - 1]! + 1 })
}
