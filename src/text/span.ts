/** A range of source text in UTF-16 code units, so `source.slice(start, end)` is its text. */
export interface Span {
  readonly start: number
  readonly end: number
}
