import { widthOf } from './width.ts'

/** Lines up cells in columns by their width on screen, which colours do not add to and Chinese doubles. */
export function renderTable(rows: readonly (readonly string[])[], margin = ''): string {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat(widths[column]! - widthOf(cell))
  return rows.map((row) => (margin + row.map(pad).join('  ')).trimEnd()).join('\n')
}
