import { countBefore } from './search.ts'
import type { Span } from './span.ts'

/** A place for people to read: both numbers count from 1, and columns count UTF-16 code units. */
export interface Position {
  readonly line: number
  readonly column: number
}

/** Indexes the lines of `source` once, and returns a function that finds the position of any offset. */
export function locator(source: string): (offset: number) => Position {
  const lineStarts = [0]
  for (let at = source.indexOf('\n'); at !== -1; at = source.indexOf('\n', at + 1)) lineStarts.push(at + 1)

  return (offset) => {
    const line = Math.max(1, countBefore(lineStarts, offset + 1))
    return { line, column: offset - lineStarts[line - 1]! + 1 }
  }
}

export interface SourcePlace {
  readonly start: Position
  readonly end: Position
  readonly sourceLine: string
}

/** Indexes `text` once, and returns a function that turns a span of it into lines and columns. */
export function placer(text: string): (span: Span) => SourcePlace {
  const locate = locator(text)
  const lines = text.split('\n')
  return (span) => {
    const start = locate(span.start)
    return { start, end: locate(span.end), sourceLine: lines[start.line - 1]! }
  }
}
