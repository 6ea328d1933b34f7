import type { Quote } from './finding.ts'
import type { Revision } from './revision.ts'

const squeeze = (line: string): string => line.replace(/\s+/g, '')

/**
 * Finds what a worker quoted: at the line that it named, or else at the one line of the file that differs from the
 * quote only in white space. Returns the snapshot's own words, or nothing for a quote that is not there.
 */
export function checkQuote(revision: Revision, quote: Quote): Quote | undefined {
  const { line, side, anchor } = quote
  const file = revision.nameOf(quote.file)
  const wanted = squeeze(anchor)
  if (wanted === '') return undefined
  const lines = revision.linesOf(file, side)
  const matches = (text: string | undefined): boolean => text !== undefined && squeeze(text) === wanted

  let index = line - 1
  if (!matches(lines[index])) {
    index = lines.findIndex(matches)
    if (index === -1 || index !== lines.findLastIndex(matches)) return undefined
  }
  return { file: revision.changeOf(file)?.path ?? file, line: index + 1, side, anchor: lines[index]! }
}
