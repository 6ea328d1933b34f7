import { locator, type Position } from '../text/position.ts'
import type { Span } from '../text/span.ts'

export interface Place {
  readonly start: Position
  readonly end: Position
  readonly sourceLine: string
}

/** Indexes `text` once, and returns a function that turns a span of it into lines and columns. */
export function placer(text: string): (span: Span) => Place {
  const locate = locator(text)
  const lines = text.split('\n')
  return (span) => {
    const start = locate(span.start)
    return { start, end: locate(span.end), sourceLine: lines[start.line - 1]! }
  }
}
