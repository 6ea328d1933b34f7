import type { Call } from '../call.ts'
import type { Place } from '../state-before.ts'
import { isDisposable, isGenerated } from './disposable.ts'
import { entriesOf, isCheckout } from './folders.ts'
import { pathsOf, unsaved, untrackedFile } from './state.ts'
import { workBefore } from './transitions.ts'

/** The part of a work tree that a command deletes. Paths are from its root, and that of a folder ends in `/`. */
export interface DeletedPart {
  takes(path: string): boolean
  /** Whether it may take anything under a folder. */
  reaches(folder: string): boolean
  /** The index goes too. */
  readonly index?: boolean
}

export interface Taken {
  readonly edited: readonly string[]
  readonly untracked: readonly string[]
  readonly ignored: readonly string[]
  /** The repositories nested in it, whose work is still to be looked at. */
  readonly nested: readonly string[]
}

/** A question needs no more, and an ignored folder may hold millions. */
const MAX_IGNORED_FILES = 100

/** The work in a scope, less build output, caches and what git holds. */
export function takenFrom(scope: DeletedPart, call: Call, place: Place): Taken {
  const { repository, git } = place
  const work = workBefore(call, place)
  const nested: string[] = []
  const changes = [...work.changes(), ...repository.assumedUnchanged()].filter(
    ({ path, staged, unstaged, untracked }) => {
      if (!path.endsWith('/')) {
        return (
          (unstaged || untracked || (staged && scope.index)) &&
          scope.takes(path) &&
          !(untracked ? isDisposable(path, false, repository) : isGenerated(path))
        )
      }
      if (scope.reaches(path) && !isDisposable(path, false, repository)) nested.push(path)
      return false
    },
  )

  const ignored: string[] = []
  function search(path: string): void {
    const isFolder = path.endsWith('/')
    if (ignored.length >= MAX_IGNORED_FILES || !(isFolder ? scope.reaches(path) : scope.takes(path))) return
    const absolute = `${repository.root}/${path}`
    if (isDisposable(path, true, repository)) {
      // People do keep a clone of their own in `vendor` or `lib`.
      const clones = /(^|\/)(vendor|deps|libs?)\/$/.test(path) ? entriesOf(absolute, git.workspace!) : []
      nested.push(
        ...clones
          .map((name) => path + name)
          .filter((each) => scope.reaches(each) && isCheckout(`${repository.root}/${each}`, git.workspace!)),
      )
    } else if (!isFolder) ignored.push(path)
    else if (isCheckout(absolute, git.workspace!)) nested.push(path)
    else for (const name of entriesOf(absolute, git.workspace!)) search(path + name)
  }
  repository.ignored().forEach(search)

  const files = ignored.filter((path) => !work.stashedIgnored?.({ path })).map(untrackedFile)
  const onDisk = changes.map((change) => (scope.index ? change : { ...change, stagedBlob: undefined }))
  const lost = unsaved([...onDisk, ...files], work, repository)
  const isIgnored = new Set(ignored)
  return {
    edited: pathsOf(lost.filter(({ untracked }) => !untracked)),
    untracked: pathsOf(lost.filter(({ path, untracked }) => untracked && !isIgnored.has(path))),
    ignored: pathsOf(lost.filter(({ path }) => isIgnored.has(path))),
    nested,
  }
}
