/** A range of source text in UTF-16 code units, so `source.slice(start, end)` is its text. */
export interface Span {
  readonly start: number
  readonly end: number
}

export const contains = (outer: Span, { start, end }: Span): boolean => outer.start <= start && end <= outer.end
