import type { Span } from '../text/span.ts'

export interface Piece {
  readonly start: number
  readonly text: string
  readonly marked: boolean
}

/** Cuts `text` into the pieces that lie inside and outside the spans, which may overlap and come in any order. */
export function piecesOf(text: string, spans: readonly Span[]): Piece[] {
  const pieces: Piece[] = []
  let start = 0
  function cutAt(end: number, marked: boolean): void {
    if (end <= start) return
    pieces.push({ start, text: text.slice(start, end), marked })
    start = end
  }
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    cutAt(span.start, false)
    cutAt(span.end, true)
  }
  cutAt(text.length, false)
  return pieces
}
