import { getOrInsert } from '../text/get-or-insert.ts'

/** A rate with no data is `null`, never 0. */
export const rate = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole)

/** Groups items by a key, the largest group first. */
export function rankBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>()
  for (const item of items) getOrInsert(groups, keyOf(item), () => []).push(item)
  return [...groups].sort(([, a], [, b]) => b.length - a.length)
}
