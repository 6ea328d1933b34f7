import { countBefore } from './search.ts'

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
