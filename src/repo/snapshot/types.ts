/** Which change to look at. With nothing named, it is the branch since its merge base, with the edits on disk. */
export interface ChangeTarget {
  /** Compares the merge base of this ref and HEAD with HEAD. */
  readonly base?: string | undefined
  /** Alone, only the edits on disk. With `base`, those too. */
  readonly uncommitted?: boolean | undefined
  readonly staged?: boolean | undefined
  /** Compares HEAD with its first parent. */
  readonly lastCommit?: boolean | undefined
  readonly includeUntracked?: boolean | undefined
}

/** Where a change ends: on disk, in the index or at HEAD. */
export type ChangeScope = 'worktree' | 'staged' | 'commit'

/** A target, with its base resolved to a commit. `null` stands for the time before the first commit. */
export interface ChangeRange {
  readonly scope: ChangeScope
  readonly base: string | null
  readonly includeUntracked: boolean
}

export type Side = 'before' | 'after'

/** The lines `start + 1` to `end`. An empty range stands between the lines `start` and `start + 1`. */
export interface LineRange {
  readonly start: number
  readonly end: number
}

/** The lines `before` became the lines `after`. */
export type Hunk = Readonly<Record<Side, LineRange>>

/** Why a file has no text to read. */
export type Opacity = 'binary' | 'submodule' | 'too-large' | 'unreadable' | 'secret'

/** One state of a file. The text of a symbolic link is its target, which is never followed. */
export type Version = { readonly id: string; readonly mode: string } & (
  | { readonly text: string; readonly opacity?: undefined }
  | { readonly text?: undefined; readonly opacity: Opacity }
)

export interface ChangedFile {
  readonly path: string
  /** Differs from `path` after a rename. */
  readonly oldPath: string
  readonly status: 'added' | 'deleted' | 'modified' | 'renamed'
  readonly before: Version | null
  readonly after: Version | null
  readonly hunks: readonly Hunk[]
}

/** A change, held in memory, so that nothing that happens on disk afterwards can alter it. */
export interface Snapshot {
  /** Depends on the change alone, not on where the repository lies. */
  readonly id: string
  readonly scope: ChangeScope
  /** Where the change starts, and what was checked out. `null` stands for the time before the first commit. */
  readonly base: string | null
  readonly head: string | null
  /** Sorted by path. */
  readonly files: readonly ChangedFile[]
}
