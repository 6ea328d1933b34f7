import { linesOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Hunk } from '../../repo/snapshot/types.ts'

const CONTEXT = 6
export const GAP = '...'

const MODES: Readonly<Record<string, string>> = { 100644: 'file', 100755: 'executable', 120000: 'symbolic link' }

/** The name is written as JSON and every line of content gets a prefix, so no file can pose as another. */
export function headingOf({ path, oldPath, status, before, after }: ChangedFile): string {
  const facts: string[] = [status === 'renamed' ? `renamed from ${JSON.stringify(oldPath)}` : status]
  if (before && after && before.mode !== after.mode) facts.push(`was: ${MODES[before.mode] ?? before.mode}`)
  if (after && after.mode !== '100644') facts.push(MODES[after.mode] ?? after.mode)
  if (before?.text?.includes('\r\n') === false && after?.text?.includes('\r\n'))
    facts.push('now with CRLF line endings')
  return `=== ${JSON.stringify(path)} (${facts.join(', ')})`
}

export function numbered(mark: ' ' | '-' | '+', lines: readonly string[], start: number, end: number): string[] {
  return lines.slice(start, end).map((text, index) => `${mark}${start + index + 1} | ${text}`)
}

/** The rows that show a file's hunks in their context, with one passage for each run of hunks that lie close. */
export function passagesOf(file: ChangedFile, hunks: readonly Hunk[] = file.hunks): string[][] {
  const before = linesOf(file.before?.text ?? '')
  const after = linesOf(file.after?.text ?? '')
  const passages: string[][][] = []
  let shown = -1
  for (const [index, hunk] of hunks.entries()) {
    const start = Math.max(0, shown, hunk.after.start - CONTEXT)
    if (start > shown) passages.push([])
    shown = Math.min(hunk.after.end + CONTEXT, hunks[index + 1]?.after.start ?? after.length)
    passages
      .at(-1)!
      .push(
        numbered(' ', after, start, hunk.after.start),
        numbered('-', before, hunk.before.start, hunk.before.end),
        numbered('+', after, hunk.after.start, hunk.after.end),
        numbered(' ', after, hunk.after.end, shown),
      )
  }
  return passages.map((parts) => parts.flat())
}
