import { type Invocation, templateOf, type Value } from '../../analysis/index.ts'
import type { Call } from '../call.ts'
import { selector } from '../pathspec.ts'
import type { Change, Repository, Stash } from '../workspace.ts'

/** A stash on disk, or one that the script makes. */
export interface StashEntry {
  readonly subject: string
  readonly stored?: Stash
  readonly changes?: readonly Change[]
  /** The script has put its content back in the work tree. */
  readonly applied?: boolean
}

/** Where the work that was there before the script now lies. A part is a function when it costs a process to learn. */
export interface Work {
  changes(): readonly Change[]
  stashes(): readonly StashEntry[]
  /** The changes that the script has committed, and not yet pushed. */
  readonly committed: readonly Change[]
  /** The script has moved changes about, so that the disk no longer shows them as they will be. */
  readonly moved?: boolean
  /** Some stash is `applied`. */
  readonly applies?: boolean
  /** The latest commit, stash or hard reset. What the script wrote before it is no longer at stake. */
  readonly savedBy?: Invocation
  /** Selects the ignored files that `git stash --all` has put away. */
  readonly stashedIgnored?: (change: Pick<Change, 'path'>) => boolean
}

/** A test of whether a call's pathspecs select a change. */
export function chosenBy({ globals }: Pick<Call, 'globals'>, pathspecs: readonly Value[], repository: Repository) {
  const selects = selector(pathspecs, repository.realPath(templateOf(globals.directory)), repository.root)
  return (change: Pick<Change, 'path'>) => selects(change.path)
}

export const withChanges = (work: Work, changes: readonly Change[]): Work => ({
  ...work,
  changes: () => changes,
  moved: true,
})

export const withStashes = (work: Work, stashes: readonly StashEntry[]): Work => ({ ...work, stashes: () => stashes })

export const edited = (path: string, staged: boolean): Change => ({ path, staged, unstaged: !staged, untracked: false })

export const pathsOf = (changes: readonly Change[]): string[] => [...new Set(changes.map(({ path }) => path))]
