import { diffArrays } from 'diff'
import { withoutByteOrderMark } from '../../text/line-ends.ts'
import type { Hunk, LineRange, Side } from './types.ts'

/** Finding the shortest edit takes time that grows with the square of its length. */
const MAX_EDITS = 1000

/** The lines of a text as git counts them, without their endings or a byte-order mark. */
export function linesOf(text: string): string[] {
  const lines = withoutByteOrderMark(text).split(text.includes('\r') ? /\r?\n/ : '\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

/** Compares two texts that git has not compared. When they differ too much, all of both counts as changed. */
export function hunksBetween(beforeText: string, afterText: string): Hunk[] {
  if (beforeText === afterText) return []
  const before = linesOf(beforeText)
  const after = linesOf(afterText)
  const edits = before.length > 0 && after.length > 0 && diffArrays(before, after, { maxEditLength: MAX_EDITS })
  if (!edits) return [{ before: { start: 0, end: before.length }, after: { start: 0, end: after.length } }]

  const hunks: Hunk[] = []
  let start = { before: 0, after: 0 }
  const end = { before: 0, after: 0 }
  for (const [index, { added, removed, count }] of edits.entries()) {
    if (!added) end.before += count
    if (!removed) end.after += count
    const next = edits[index + 1]
    if (!added && !removed) start = { ...end }
    else if (!next?.added && !next?.removed) {
      hunks.push({ before: { start: start.before, end: end.before }, after: { start: start.after, end: end.after } })
    }
  }
  return hunks
}

export const sizeOf = ({ start, end }: LineRange): number => end - start

/** Whether `line` was removed (on the side `before`) or added (`after`). */
export const isChanged = (hunks: readonly Hunk[], side: Side, line: number): boolean =>
  hunks.some((hunk) => hunk[side].start < line && line <= hunk[side].end)

/** Whether `line` of the later text was added, or borders on a place from which lines were only removed. */
export const isTouched = (hunks: readonly Hunk[], line: number): boolean =>
  isChanged(hunks, 'after', line) ||
  hunks.some(({ after }) => sizeOf(after) === 0 && (line === after.start || line === after.start + 1))

/** Where `line` of the earlier text is in the later one. A changed line maps to what took its place. */
export function mapLine(hunks: readonly Hunk[], line: number): number {
  const hunk = hunks.findLast(({ before }) => before.start < line)
  if (!hunk) return line
  const { before, after } = hunk
  if (line > before.end) return line - before.end + after.end
  return Math.max(after.start + 1, Math.min(line - before.start + after.start, after.end))
}
