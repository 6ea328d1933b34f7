// Measures text as a terminal draws it, and lays it out in lines and columns.
import stringWidth from 'fast-string-width'

/** Zero-width characters, which the library would count as one cell each. */
const INVISIBLE = /[\u200B\u200C\u200E\u200F\u2060\uFEFF]/g

/** How many cells of a terminal the text takes. */
export const widthOf = (text: string): number => stringWidth(text.normalize().replace(INVISIBLE, ''))

/** A line may break after a blank, or after a Chinese character together with the punctuation that follows it. */
const PIECE = /[^\s\u4e00-\u9fff]*(?:[\u4e00-\u9fff][，。：；、）”]*)?\s*/g

/** Breaks prose into lines of at most `width` cells. A single piece that is wider keeps a line to itself. */
export function wrap(text: string, width = Infinity): string {
  if (width === Infinity) return text
  return text.replace(/.+/g, (paragraph) => {
    const lines = ['']
    for (const piece of paragraph.match(PIECE) ?? []) {
      const line = lines.pop()!
      if (line !== '' && widthOf(line + piece.trimEnd()) > width) lines.push(line.trimEnd(), piece)
      else lines.push(line + piece)
    }
    return lines.join('\n')
  })
}

/** Lines up cells in columns by their width on screen, which colours do not add to and Chinese doubles. */
export function renderTable(rows: readonly (readonly string[])[], margin = ''): string {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat(widths[column]! - widthOf(cell))
  return rows.map((row) => (margin + row.map(pad).join('  ')).trimEnd()).join('\n')
}
