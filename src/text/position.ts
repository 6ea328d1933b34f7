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
    let low = 0
    let high = lineStarts.length - 1
    while (low < high) {
      const middle = (low + high + 1) >>> 1
      if (lineStarts[middle]! <= offset) low = middle
      else high = middle - 1
    }
    return { line: low + 1, column: offset - lineStarts[low]! + 1 }
  }
}
