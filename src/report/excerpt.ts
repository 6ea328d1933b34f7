import { blankSecrets } from '../secrets/scan.ts'
import { keepEnd, keepStart } from '../text/clip.ts'
import type { Diagnostic } from './diagnostic.ts'
import { printable, type Paint, type Style } from './paint.ts'
import { widthOf } from './layout.ts'

type Mark = Pick<Diagnostic, 'start' | 'end'> & { readonly sourceLine: string }

/** How much of a line is shown, in characters: all of a short one, and of a long one the part around the mark. */
const WHOLE = { before: 100, marked: 100, after: 100 }
const CLIPPED = { before: 48, marked: 72, after: 24 }

/** The line in a numbered gutter, with carets under the marked words, wide characters counted as two cells. */
export function renderExcerpt({ sourceLine, start, end }: Mark, colour: Style, paint: Paint): string[] {
  const from = start.column - 1
  const to = end === undefined ? from : end.line === start.line ? end.column - 1 : sourceLine.length
  // The CR of a CRLF file is shown only when it is the very thing marked.
  const line = blankSecrets(from === sourceLine.length - 1 ? sourceLine : sourceLine.replace(/\r$/, ''))

  const kept = line.length <= WHOLE.marked ? WHOLE : CLIPPED
  const before = shown(keepEnd(line.slice(0, from), kept.before))
  const marked = shown(keepStart(line.slice(from, to), kept.marked))
  const after = shown(keepStart(line.slice(to), end === undefined ? kept.marked : kept.after))

  const number = String(start.line).padStart(3)
  const text = `${paint('dim', `${number} │`)} ${before}${paint(['bold', colour], marked)}${after}`
  if (end === undefined) return [text]

  const carets = paint(colour, '^'.repeat(Math.max(1, widthOf(marked))))
  return [text, `${paint('dim', `${' '.repeat(number.length)} │`)} ${' '.repeat(widthOf(before))}${carets}`]
}

/** A tab's width depends on the terminal and on the gutter, so it is drawn as spaces. */
const shown = (text: string): string => printable(text).replaceAll('\t', '    ')
