/** Which change to look at. With neither `base` nor `staged`, it is HEAD against the files on disk. */
export interface Target {
  /** Compares the merge base of this ref and HEAD with HEAD. */
  readonly base?: string | undefined
  readonly staged?: boolean | undefined
  readonly includeUntracked?: boolean | undefined
}

export type Scope = 'worktree' | 'staged' | 'commit'

export type Side = 'before' | 'after'

/** The lines `start + 1` to `end`. An empty range stands between the lines `start` and `start + 1`. */
export interface LineRange {
  readonly start: number
  readonly end: number
}

/** The lines `before` became the lines `after`. */
export type Hunk = Readonly<Record<Side, LineRange>>

/** Why a file has no text to read. */
export type Opacity = 'binary' | 'submodule' | 'too-large' | 'unreadable'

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
  readonly scope: Scope
  /** The commits compared. Both are `null` before the first commit. */
  readonly base: string | null
  readonly head: string | null
  /** Sorted by path. */
  readonly files: readonly ChangedFile[]
}
