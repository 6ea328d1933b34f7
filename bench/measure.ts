export interface Options {
  /** A JSON Lines file of `{ command }` records, used in place of the built-in commands. */
  readonly commands?: string
  /** The same for PowerShell. */
  readonly powershell?: string
  /** A folder of shell scripts, used in place of the system's. */
  readonly scripts?: string
  /** Git repositories, with commas between them, whose history is used in place of this one's. */
  readonly repositories?: string
  /** Where to write the parser chart, as SVG. */
  readonly chart?: string
}

export type Suite = (options: Options) => Promise<void>

/**
 * Times every side in turn, round after round, so that a slow spell of the machine falls on all alike.
 * Returns each side's best round in milliseconds: noise only ever adds time.
 */
export async function race<Side extends string>(
  sides: Record<Side, () => unknown>,
  rounds: number,
): Promise<Record<Side, number>> {
  const best = {} as Record<Side, number>
  for (let round = 0; round < rounds; round++) {
    for (const side of Object.keys(sides) as Side[]) {
      const began = performance.now()
      await sides[side]()
      best[side] = Math.min(best[side] ?? Infinity, performance.now() - began)
    }
  }
  return best
}

/** Prints rows as a Markdown table, ready for the manual. */
export function printTable(title: string, rows: readonly Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0] ?? {})
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => row[column]))]
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`)
}

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`

export const duration = (ms: number): string =>
  ms < 1 ? `${(ms * 1000).toPrecision(3)} µs` : `${ms.toFixed(ms < 100 ? 1 : 0)} ms`
