import type { Span } from './span.ts'

/** Puts `text` in the place of a span. An empty span inserts. */
export interface Edit extends Span {
  readonly text: string
}

const isEmpty = ({ start, end }: Span): number => Number(start === end)

/** In source order, without those that begin inside an earlier one. An insertion stands before what starts there. */
export function outermost<Item extends Span>(items: readonly Item[]): Item[] {
  const kept: Item[] = []
  for (const item of items.toSorted((a, b) => a.start - b.start || isEmpty(b) - isEmpty(a) || b.end - a.end)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item)
  }
  return kept
}

/**
 * The source after the edits, with all other text as it was. Of two edits that overlap, the one that starts first or
 * is longer applies. With `range`, only that part of the source.
 */
export function applyEdits(
  source: string,
  edits: readonly Edit[],
  range: Span = { start: 0, end: source.length },
): string {
  const stray = edits.find(({ start, end }) => !(range.start <= start && start <= end && end <= range.end))
  if (stray)
    throw new RangeError(
      `An edit from ${stray.start} to ${stray.end} does not lie within ${range.start} to ${range.end}.`,
    )
  let edited = ''
  let copiedTo = range.start
  for (const { start, end, text } of outermost(edits)) {
    edited += source.slice(copiedTo, start) + text
    copiedTo = end
  }
  return edited + source.slice(copiedTo, range.end)
}
