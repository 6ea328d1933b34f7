import type { Finding } from '../../guard/verdict.ts'
import { locator } from '../../text/position.ts'
import type { Span } from '../../text/span.ts'

export interface Piece {
  readonly start: number
  readonly text: string
  readonly marked: boolean
}

export interface MarkedLine {
  readonly line: number
  readonly pieces: readonly Piece[]
}

/** A finding about standard input points at the `-` that names it. The text that it quotes lies in a heredoc. */
export function spansOf(finding: Finding, command: string): Span[] {
  const quoted = command[finding.end - 1] === '-' && /["“](.+?)["”]/.exec(finding.message)?.[1]
  const start = quoted ? command.indexOf(quoted, finding.end) : -1
  return quoted && start >= 0 ? [finding, { start, end: start + quoted.length }] : [finding]
}

/** Cuts `part` of `text` into the pieces inside and outside the spans, which may overlap and must be in order. */
function piecesOf(text: string, part: Span, spans: readonly Span[]): Piece[] {
  const pieces: Piece[] = []
  let { start } = part
  function cutAt(offset: number, marked: boolean): void {
    const end = Math.min(offset, part.end)
    if (end <= start) return
    pieces.push({ start, text: text.slice(start, end), marked })
    start = end
  }
  for (const span of spans) {
    cutAt(span.start, false)
    cutAt(span.end, true)
  }
  cutAt(part.end, false)
  return pieces
}

/** Only the lines on which a span begins, so that no mark has to be looked for in a long script. */
export function markedLines(text: string, spans: readonly Span[]): MarkedLine[] {
  const locate = locator(text)
  const ordered = spans.toSorted((a, b) => a.start - b.start)
  const lines = new Map<number, MarkedLine>()
  for (const { start, end } of ordered) {
    const { line, column } = locate(start)
    const lineEnd = `${text}\n`.indexOf('\n', Math.max(start, end - 1))
    if (!lines.has(line))
      lines.set(line, { line, pieces: piecesOf(text, { start: start - column + 1, end: lineEnd }, ordered) })
  }
  return [...lines.values()]
}
