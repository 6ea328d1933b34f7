import { Failure } from '../../text/failure.ts'
import { decodeNames } from '../quoted-names.ts'
import type { Hunk, LineRange } from './types.ts'

export interface ObjectRef {
  readonly mode: string
  readonly id: string
}

/** One line of `git diff --raw`, with its part of the patch. */
export interface DiffEntry {
  readonly path: string
  readonly oldPath: string
  readonly before: ObjectRef | null
  /** For a file that was edited on disk, `id` is all zeros. */
  readonly after: ObjectRef | null
  /** Missing when git found no difference after all, as for a file that was only touched. */
  readonly section: Section | undefined
}

interface Section {
  /** The id of the content that the hunks lead to. Missing when only the name or the mode changed. */
  afterId?: string
  readonly hunks: Hunk[]
  /** A file that became a link, or the reverse, comes as a deletion and an addition. */
  readonly split: boolean
}

export const PATCH_OPTIONS = ['-z', '--raw', '--no-abbrev', '--patch', '--full-index', '--unified=0', '--find-renames']

const COLON = 0x3a
const NO_FILE = '000000'
/** Each line of a file's content comes after a `+` or `-`, so none can pass for one of these. */
const HEADER = /\n(?:diff --git ([^\n]+)|index \w+\.\.(\w+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)/g

/** Reads what git prints for `PATCH_OPTIONS`. */
export function parseDiff(output: Buffer): DiffEntry[] {
  let at = 0
  const field = (): string => output.toString('utf8', at, (at = output.indexOf(0, at) + 1) - 1)

  const entries: Omit<DiffEntry, 'section'>[] = []
  while (output[at] === COLON) {
    const [oldMode, newMode, oldId, newId, status] = field().slice(1).split(' ')
    const oldPath = field()
    const path = status!.startsWith('R') ? field() : oldPath
    if (status === 'U') {
      throw new Failure({
        en: `${path} has an unresolved conflict. Resolve it and stage it first.`,
        zh: `${path} 有未解决的冲突。请先解决并暂存。`,
      })
    }
    entries.push({ path, oldPath, before: refOf(oldMode!, oldId!), after: refOf(newMode!, newId!) })
  }
  const sections = parseSections(`\n${output.toString('latin1', at + 1)}`)
  return entries.map((entry) => ({ ...entry, section: sections.get(`a/${entry.oldPath} b/${entry.path}`) }))
}

const refOf = (mode: string, id: string): ObjectRef | null => (mode === NO_FILE ? null : { mode, id })

function parseSections(patch: string): Map<string, Section> {
  const sections = new Map<string, Section>()
  let section: Section | undefined
  for (const [, names, afterId, oldStart, oldCount, newStart, newCount] of patch.matchAll(HEADER)) {
    if (names !== undefined) {
      // Even under `-z`, a header writes an unusual name as a C string.
      const key = decodeNames(names)
      section = { hunks: [], split: sections.has(key) }
      sections.set(key, section)
    } else if (afterId !== undefined) section!.afterId = afterId
    else section!.hunks.push({ before: rangeOf(oldStart!, oldCount), after: rangeOf(newStart!, newCount) })
  }
  return sections
}

/** An empty range is written with the line before it, any other with its first line. */
function rangeOf(first: string, count = '1'): LineRange {
  const start = count === '0' ? Number(first) : Number(first) - 1
  return { start, end: start + Number(count) }
}
