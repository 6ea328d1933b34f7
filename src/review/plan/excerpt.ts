import { linesOf, sizeOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Hunk } from '../../repo/snapshot/types.ts'
import { enclosingHeaders } from './headers.ts'

const CONTEXT = 6
export const GAP = '...'

const MODES: Readonly<Record<string, string>> = { 100644: 'file', 100755: 'executable', 120000: 'symbolic link' }

/** The name is written as JSON and every line of content gets a prefix, so no file can pose as another. */
export function headingOf({ path, oldPath, status, before, after }: ChangedFile): string {
  const facts: string[] = [status === 'renamed' ? `renamed from ${JSON.stringify(oldPath)}` : status]
  if (before && after && before.mode !== after.mode) facts.push(`was: ${MODES[before.mode] ?? before.mode}`)
  if (after && after.mode !== '100644') facts.push(MODES[after.mode] ?? after.mode)
  // The rows show no line endings, so a change of them would look like none.
  const [hadCr, hasCr] = [before, after].map((version) => version?.text?.includes('\r'))
  if (hadCr === !hasCr && after) facts.push(`now with ${hasCr ? 'CRLF' : 'LF'} line endings`)
  return `=== ${JSON.stringify(path)} (${facts.join(', ')})`
}

export function addRows(
  rows: string[],
  mark: ' ' | '-' | '+',
  lines: readonly string[],
  start: number,
  end: number,
): void {
  for (let index = start; index < Math.min(end, lines.length); index++) {
    rows.push(`${mark}${index + 1} | ${lines[index]}`)
  }
}

/** The rows that show a file's hunks in their context, with one passage for each run of hunks that lie close. */
export const passagesOf = ({ before, after, hunks }: ChangedFile): string[][] =>
  passagesBetween(before?.text ?? '', after?.text ?? '', hunks)

export function passagesBetween(beforeText: string, afterText: string, hunks: readonly Hunk[]): string[][] {
  const before = linesOf(beforeText)
  const after = linesOf(afterText)
  const passages: string[][] = []
  let shown = -1
  for (const [index, hunk] of hunks.entries()) {
    const start = Math.max(0, shown, hunk.after.start - CONTEXT)
    if (start > shown) {
      const first = (sizeOf(hunk.after) > 0 ? after[hunk.after.start] : before[hunk.before.start]) ?? ''
      const headers = enclosingHeaders(after, Math.max(0, shown), hunk.after.start, first).filter((at) => at < start)
      passages.push(headers.flatMap((at) => [` ${at + 1} | ${after[at]}`, ...(at + 1 < start ? [GAP] : [])]))
    }
    shown = Math.min(hunk.after.end + CONTEXT, hunks[index + 1]?.after.start ?? after.length)
    const rows = passages.at(-1)!
    addRows(rows, ' ', after, start, hunk.after.start)
    addRows(rows, '-', before, hunk.before.start, hunk.before.end)
    addRows(rows, '+', after, hunk.after.start, hunk.after.end)
    addRows(rows, ' ', after, hunk.after.end, shown)
  }
  return passages
}
