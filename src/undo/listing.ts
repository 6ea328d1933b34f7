import { linkStatOf } from '../repo/files.ts'
import { recordsOf } from '../repo/git.ts'
import { type FileVersion, type IndexExtras, MODES } from './snapshot.ts'
import { stampOf, type WorkTree } from './work-tree.ts'

export interface ListedFile {
  readonly path: string
  readonly staged?: FileVersion
  readonly isUntracked?: boolean
}

export interface StatusListing {
  readonly head: string | undefined
  readonly files: readonly ListedFile[]
  /** Repositories inside this one that it does not track. */
  readonly nested: readonly string[]
}

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames']

const HEAD = /^# branch\.oid ([0-9a-f]+)$/
/** `1 XY SUBMODULE MODE-IN-HEAD MODE-IN-INDEX MODE-ON-DISK ID-IN-HEAD ID-IN-INDEX PATH` */
const CHANGED = /^1 (.). N\S+ \d+ (\d+) \d+ \w+ (\w+) (.*)$/s
const CONFLICTED = /^u (?:\S+ ){9}(.*)$/s

/** The files that differ from the last commit, the tracked ones first. */
export function readStatus(tree: WorkTree, untracked: 'all' | 'no', timeoutMs?: number): StatusListing {
  const status = { head: undefined as string | undefined, files: [] as ListedFile[], nested: [] as string[] }
  for (const record of recordsOf(tree.git([...STATUS, `--untracked-files=${untracked}`], { timeoutMs }))) {
    if (record[0] === '#') status.head ??= HEAD.exec(record)?.[1]
    else if (record[0] === 'u') status.files.push({ path: CONFLICTED.exec(record)![1]! })
    else if (record[0] === '?' && record.endsWith('/')) status.nested.push(record.slice(2, -1))
    else if (record[0] === '?') status.files.push({ path: record.slice(2), isUntracked: true })
    else {
      const [, inIndex, mode, id, path] = CHANGED.exec(record) ?? []
      if (path) status.files.push(/[.D]/.test(inIndex!) ? { path } : { path, staged: { id: id!, mode: mode! } })
    }
  }
  return status
}

/** `TAG MODE ID STAGE\tPATH`, where any tag but `H` and `M` means that git does not look at the file. */
const EXTRA = new RegExp(`(?<![^\\0])(?:. ${MODES.submodule}|([^HM]) \\d+) \\w+ 0\\t([^\\0]*)`, 'g')

export function readIndexExtras(tree: WorkTree, previous: IndexExtras | undefined, timeoutMs?: number): IndexExtras {
  const stamp = stampOf([linkStatOf(`${tree.layout.gitDir}/index`)])
  if (stamp !== undefined && stamp === previous?.stamp) return previous
  const extras = { unwatched: [] as string[], submodules: [] as string[], stamp }
  for (const [, tag, path] of tree.git(['ls-files', '-z', '-v', '--stage'], { timeoutMs }).toString().matchAll(EXTRA)) {
    if (!tag) extras.submodules.push(path!)
    // A sparse checkout marks every file that it leaves out.
    else if (linkStatOf(`${tree.root}/${path}`)) extras.unwatched.push(path!)
  }
  return extras
}
