import type { Word } from '../../syntax/nodes/index.ts'
import type { Outline } from '../outline.ts'
import { type Fault, replacement } from './shared.ts'

const QUOTED_FOLDER = /"(?:[a-z]:|\.\.?|\\)(?:\\[^"\\\n]+)*\\"(?=[\s;&|)]|$)/gi

/** In `"C:\dir\"` the last backslash escapes the quote. Bash then fails, or reads on to the next quote. */
export function* escapedQuote({ refused, operands }: Outline): Iterable<Fault> {
  for (const { text, start } of [...refused, ...operands.map(({ word }) => word).filter(runsOn)]) {
    for (const { 0: written, index } of text.matchAll(QUOTED_FOLDER)) {
      const span = { start: start + index, end: start + index + written.length }
      yield replacement(span, written.replaceAll('\\', '/'), {
        en: `The last backslash in ${written} escapes the closing quote.`,
        zh: `${written} 末尾的反斜杠转义了右引号。`,
      })
    }
  }
}

/** A word that begins with such a folder, and whose quotes close where another argument's were meant to open. */
const runsOn = ({ parts, text }: Word): boolean => parts.length > 1 && text.search(QUOTED_FOLDER) === 0
