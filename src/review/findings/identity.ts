import { digest } from '../../repo/digest.ts'
import { mapLine } from '../../repo/snapshot/hunks.ts'
import { textIdOf } from '../ledger/texts.ts'
import type { Claim, ReviewFinding } from './finding.ts'
import type { Revision } from './revision.ts'

/** For each path that a file was renamed to, the name that the file had when the ledger first saw it. */
export type Origins = ReadonlyMap<string, string>

export const NEIGHBOURS = 3

export const collapse = (line: string): string => line.trim().replace(/\s+/g, ' ')

export const contextOf = (lines: readonly string[], line: number): string =>
  digest(lines.slice(Math.max(0, line - 1 - NEIGHBOURS), line + NEIGHBOURS).map(collapse))

/** The line that reads as the finding's did, among the same neighbours. */
export function lineWithContext(lines: readonly string[], { anchor, context }: ReviewFinding): number | undefined {
  const wanted = collapse(anchor)
  const index = lines.findIndex((text, at) => collapse(text) === wanted && contextOf(lines, at + 1) === context)
  return index === -1 ? undefined : index + 1
}

/** Names a claim by the code that it is about, never by a line number or by a model's wording, both of which drift. */
export function identify(revision: Revision, origins: Origins, claim: Claim): ReviewFinding {
  const { file, side, line, kind } = claim
  const change = revision.changeOf(file)
  const lines = revision.linesOf(file, side)
  const anchor = collapse(claim.anchor)
  const occurrence = lines.slice(0, line).filter((text) => collapse(text) === anchor).length
  const oldPath = change?.oldPath ?? file
  const afterLine = side === 'before' && change ? mapLine(change.hunks, line) : line
  return {
    ...claim,
    fingerprint: digest([kind, origins.get(oldPath) ?? oldPath, anchor, occurrence]),
    context: contextOf(lines, line),
    trail: trailOf(revision, file, afterLine),
  }
}

export function trailOf(revision: Revision, file: string, line: number): ReviewFinding['trail'] {
  const text = revision.textOf(file, 'after')
  return text === undefined ? null : { textId: textIdOf(text), line }
}

/** The finding at its place in `revision`, if the very code that it is about is there. */
export function sightingOf(revision: Revision, finding: ReviewFinding): ReviewFinding | undefined {
  const file = revision.changeOf(finding.file)?.path ?? finding.file
  if (trailOf(revision, file, 1)?.textId === finding.trail?.textId) return { ...finding, file }
  const line = finding.side === 'after' ? lineWithContext(revision.linesOf(file, 'after'), finding) : undefined
  return line === undefined ? undefined : { ...finding, file, line, trail: trailOf(revision, file, line) }
}
