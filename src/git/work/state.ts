import { type Argument, type Invocation, templateOf, type Value } from '../../analysis/index.ts'
import type { Call } from '../call.ts'
import { selector } from '../pathspec.ts'
import type { Place } from '../state-before.ts'
import { type Change, type Repository, type Stash, UnavailableFact } from '../workspace.ts'
import { expandGlobs } from './globs.ts'

/** A stash on disk, or one that the script makes. */
export interface StashEntry {
  readonly subject: string
  readonly stored?: Stash
  readonly changes?: readonly Change[]
  /** The script has put its content back in the work tree. */
  readonly applied?: boolean
}

/** What a ref reaches once the script has moved it. */
export interface Tip {
  /** Revisions as they are on disk. The first is the one that `~` counts back from. */
  readonly revisions: readonly string[]
  /** The changes in each commit that the script has made on top. */
  readonly commits: readonly (readonly Change[])[]
}

/** Where the work that was there before the script now lies. A part is a function when it costs a process to learn. */
export interface Work {
  changes(): readonly Change[]
  stashes(): readonly StashEntry[]
  /** The refs that the script has made, moved or deleted, by their full names. */
  readonly refs: ReadonlyMap<string, Tip>
  /** The ids of the commits that it has cherry-picked. */
  readonly picked: readonly string[]
  /** It has fetched, so a revision that is not on disk may exist by now. */
  readonly fetched?: boolean
  /** It has moved changes about, so that the disk no longer shows them as they will be. */
  readonly moved?: boolean
  /** It has overwritten files, so what the work tree holds now is no home for a stash. */
  readonly overwritten?: boolean
  /** Some stash is `applied`. */
  readonly applies?: boolean
  /** The latest commit, stash or hard reset. What the script wrote before it is no longer at stake. */
  readonly savedBy?: Invocation
  /** The latest call whose status is certain. */
  readonly lastCertain?: { readonly invocation: Invocation; readonly succeeded: 'yes' | 'no' }
  /** Selects the ignored files that `git stash --all` has put away. */
  readonly stashedIgnored?: (file: Pick<Change, 'path'>) => boolean
}

/** A test of whether a call's pathspecs select a file. */
export function chosenBy(call: Call, pathspecs: readonly (Value | Argument)[], { repository, git }: Place) {
  if (pathspecs.some(({ kind }) => kind === 'unknown')) git.listings.want()
  const shellDirectory = call.globals.words.length > 0 ? call.invocation.cwd : call.globals.directory
  const expanded = expandGlobs(pathspecs, shellDirectory, git.workspace)
  const selects = selector(expanded, repository.realPath(templateOf(call.globals.directory)), repository.root)
  return (file: Pick<Change, 'path'>) => selects(file.path)
}

/** Going through this many takes about a second. */
const MAX_CHANGES_VISITED = 1_000_000
const visited = new WeakMap<Repository, number>()

/** Counts a pass over the changes. Each call makes one, and a script may have thousands of both. */
export function metered(changes: readonly Change[], repository: Repository): readonly Change[] {
  const total = (visited.get(repository) ?? 0) + changes.length
  if (total > MAX_CHANGES_VISITED) throw new UnavailableFact('too much to check')
  visited.set(repository, total)
  return changes
}

export const withChanges = (work: Work, changes: readonly Change[], { repository }: Place): Work => ({
  ...work,
  changes: () => metered(changes, repository),
  moved: true,
})

export const withStashes = (work: Work, stashes: readonly StashEntry[]): Work => ({ ...work, stashes: () => stashes })

/** A tracked file to which the script gives new content. */
export const pendingEdit = (path: string, staged = false): Change => ({
  path,
  staged,
  unstaged: !staged,
  untracked: false,
  pending: true,
})

export const untrackedFile = (path: string): Change => ({ path, staged: false, unstaged: false, untracked: true })

/** The same content, once the index has forgotten it. */
export const unstaged = ({ path, added, untracked, pending }: Change): Change => ({
  path,
  staged: false,
  unstaged: !added && !untracked,
  untracked: untracked || added === true,
  pending,
})

/** Those of `changes` whose content git does not hold. */
export const unsaved = (changes: readonly Change[], work: Work, repository: Repository): readonly Change[] =>
  changes.length > 0 ? repository.unsaved(changes, () => work.stashes().flatMap(({ stored }) => stored ?? [])) : changes

export const pathsOf = (changes: readonly Pick<Change, 'path'>[]): string[] => [
  ...new Set(changes.map(({ path }) => path)),
]

/** The path from the root of the work tree, or `undefined` for one outside it. */
export function pathIn({ root, realPath }: Repository, absolute: string): string | undefined {
  const end = absolute.lastIndexOf('/')
  const real = realPath(absolute.slice(0, end) || '/') + absolute.slice(end)
  return real.startsWith(`${root}/`) ? real.slice(root.length + 1) : undefined
}
