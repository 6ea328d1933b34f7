// Findings as the comments of a GitHub review.
import type { Diagnostic } from '../../report/diagnostic.ts'
import type { Locale } from '../../text/message.ts'
import type { Presented, Quote } from '../findings/finding.ts'
import { codeBlock, findingAsMarkdown, fixAsMarkdown, remarkAsMarkdown } from '../gate/markdown.ts'

const SIDES = { before: 'LEFT', after: 'RIGHT' } as const

const MARKER = /<!-- gitkeel-findings:([\w ]+) -->/g
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm

export interface InlineComment {
  readonly path: string
  readonly line: number
  readonly side: string
  readonly start_line?: number
  readonly start_side?: string
  readonly body: string
}

/** A defect keeps all the ids under which it was reported, since the next review may lead with another of them. */
export const idsOf = ({ fingerprint, related = [] }: Pick<Presented, 'fingerprint' | 'related'>): string[] => [
  fingerprint,
  ...related.map((report) => report.fingerprint),
]

/** GitHub does not display it. By it a later run, with any ledger, knows what has been said. */
export const markerFor = (ids: readonly string[]): string => `<!-- gitkeel-findings:${ids.join(' ')} -->`

export const idsIn = (body: string): string[] => [...body.matchAll(MARKER)].flatMap(([, ids]) => ids!.split(' '))

/** GitHub refuses a whole review for one comment whose lines are not all in one hunk of its own diff. */
function isInHunk(patch: string | undefined, side: Quote['side'], first: number, last: number): boolean {
  return [...(patch ?? '').matchAll(HUNK_HEADER)].some((header) => {
    const [start, length = '1'] = side === 'before' ? header.slice(1, 3) : header.slice(3, 5)
    return Number(start) <= first && last < Number(start) + Number(length)
  })
}

/** Beside the lines to replace, the finding's line or its cause. Returns nothing when the diff shows none of those. */
export function inlineComment(
  finding: Presented,
  diagnostic: Diagnostic,
  patches: ReadonlyMap<string, string | undefined>,
  locale: Locale,
): InlineComment | undefined {
  const { file: path, suggestion, introducedBy } = finding
  const bodyOf = (...parts: string[]) => [...parts, markerFor(idsOf(finding))].join('\n\n')
  const remark = remarkAsMarkdown(diagnostic, locale)

  if (suggestion && isInHunk(patches.get(path), 'after', suggestion.startLine, suggestion.endLine)) {
    const { startLine, endLine: line, text } = suggestion
    const start = startLine < line && { start_line: startLine, start_side: SIDES.after }
    return { path, line, side: SIDES.after, ...start, body: bodyOf(remark, codeBlock(text, 'suggestion')) }
  }
  const place = [finding, introducedBy].find((at) => at && isInHunk(patches.get(at.file), at.side, at.line, at.line))
  if (!place) return undefined
  const parts =
    place === finding ? [remark, ...fixAsMarkdown(diagnostic, locale)] : [findingAsMarkdown(diagnostic, locale)]
  return { path: place.file, line: place.line, side: SIDES[place.side], body: bodyOf(...parts) }
}
