import type { Change, Deletion } from '../git/workspace.ts'
import { readBytes } from './files.ts'
import { recordsOf } from './git.ts'
import type { Git } from './reader.ts'

export interface Status {
  readonly changes: readonly Change[]
  readonly deletions: readonly Deletion[]
  readonly ignored: readonly string[]
}

/** With `matching`, git names an ignored directory without looking into it, so the list costs nothing more. */
const STATUS = ['status', '--porcelain=v2', '-z', '--untracked-files=all', '--ignored=matching', '--no-renames']

const ORDINARY = /^1 (.)(.) (.)\S* (?:\S+ ){4}(\S+) (.*)$/s
const UNMERGED = /^u (?:\S+ ){9}(.*)$/s

export function readStatus(git: Git): Status {
  const changes: Change[] = []
  const deletions: Deletion[] = []
  const ignored: string[] = []
  for (const record of recordsOf(git(STATUS))) {
    if (record.startsWith('!')) ignored.push(record.slice(2))
    else if (record.startsWith('?'))
      changes.push({ path: record.slice(2), staged: false, unstaged: false, untracked: true })
    else if (record.startsWith('u')) {
      const path = UNMERGED.exec(record)![1]!
      changes.push({ path, staged: true, unstaged: true, untracked: false, conflicted: true })
    } else {
      const [, index = '', workTree = '', submodule, blob, path] = ORDINARY.exec(record) ?? []
      if (path === undefined || submodule === 'S') continue
      if (index === 'D' || workTree === 'D') deletions.push({ path, staged: index === 'D' })
      const [staged, unstaged] = [!'.D'.includes(index), !'.D'.includes(workTree)]
      const intended = workTree === 'A'
      const details = { added: index === 'A' || intended, intended, stagedBlob: staged ? blob : undefined }
      if (staged || unstaged) changes.push({ path, staged, unstaged, untracked: false, ...details })
    }
  }
  return { changes, deletions, ignored }
}

export function assumedUnchanged(git: Git, gitDir: string): Change[] {
  const index = readBytes(`${gitDir}/index`)
  if (!index || isWithoutMarks(index)) return []
  // `git ls-files -v` tags such a file with a lower-case letter.
  return recordsOf(git(['ls-files', '-v', '-z']))
    .filter((record) => record.startsWith('h '))
    .map((record) => ({ path: record.slice(2), staged: false, unstaged: true, untracked: false, hidden: true }))
}

const INDEX_HEADER_SIZE = 12
const ENTRY_FLAGS_OFFSET = 60
const ASSUME_VALID = 0x8000
const NAME_LENGTH = 0x0fff
const SHA1_SIZE = 20

/**
 * Whether the index is of the usual kind (version 2, SHA-1, not split) and marks no file. Hardly any does, and this
 * look spares every `git reset --hard` a process.
 */
function isWithoutMarks(index: Buffer): boolean {
  if (index.length < INDEX_HEADER_SIZE || index.readUInt32BE(4) !== 2) return false
  let at = INDEX_HEADER_SIZE
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    if (at + ENTRY_FLAGS_OFFSET + 2 > index.length) return false
    const flags = index.readUInt16BE(at + ENTRY_FLAGS_OFFSET)
    const nameEnd = at + ENTRY_FLAGS_OFFSET + 2 + (flags & NAME_LENGTH)
    if (flags & ASSUME_VALID || index[nameEnd] !== 0) return false
    // One to eight NULs pad each entry to a multiple of eight bytes.
    at += (nameEnd - at + 8) & ~7
  }
  return at === index.length - SHA1_SIZE || /^[A-Z]{4}$/.test(index.toString('latin1', at, at + 4))
}
