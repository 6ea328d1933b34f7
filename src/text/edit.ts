import type { Span } from './span.ts'

/** Puts `text` in the place of a span. An empty span inserts. */
export interface Edit extends Span {
  readonly text: string
}

/** In source order, without those that begin inside an earlier one. */
export function outermost<Item extends Span>(items: readonly Item[]): Item[] {
  const kept: Item[] = []
  for (const item of items.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item)
  }
  return kept
}

/** The text of `range` in `source`, after the edits. */
export function applyEdits(source: string, edits: readonly Edit[], range: Span = { start: 0, end: source.length }) {
  let edited = ''
  let copiedTo = range.start
  for (const { start, end, text } of outermost(edits)) {
    edited += source.slice(copiedTo, start) + text
    copiedTo = end
  }
  return edited + source.slice(copiedTo, range.end)
}
