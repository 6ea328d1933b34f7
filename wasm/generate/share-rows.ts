export type RowEntry = readonly [column: number, action: number]

/** A range of the shared list of entries. */
export type Range = readonly [first: number, last: number]

export interface SharedRows {
  readonly entries: readonly RowEntry[]
  /** For each row, a base, and what differs from it. The base may have columns that the row lacks. */
  readonly rows: readonly { readonly base: Range; readonly changes: Range }[]
}

/**
 * A canonical LR table repeats each construct's states for every place where it can stand, so most rows are close to
 * an earlier one. Storing only the differences keeps the binary small, and its size is start-up time.
 */
export function shareRows(rows: readonly (readonly RowEntry[])[]): SharedRows {
  const entries: RowEntry[] = []
  const store = (row: readonly RowEntry[]): Range => [entries.length, entries.push(...row)]
  const bases: { range: Range; actions: Map<number, number> }[] = []

  const shared = rows.map((row) => {
    const [closest] = bases
      .map(({ range, actions }) => ({
        range,
        changes: row.filter(([column, action]) => actions.get(column) !== action),
      }))
      .toSorted((one, other) => one.changes.length - other.changes.length)
    if (closest && closest.changes.length < row.length / 3)
      return { base: closest.range, changes: store(closest.changes) }
    const range = store(row)
    bases.push({ range, actions: new Map(row) })
    return { base: range, changes: store([]) }
  })
  return { entries, rows: shared }
}
