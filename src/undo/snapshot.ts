// What a snapshot records. docs/undo.md describes the stored form.

export const SNAPSHOT_VERSION = 1

export const MODES = { file: '100644', executable: '100755', link: '120000', submodule: '160000' } as const

/** One content of a file, as git would list it. The store keeps the bytes under the same id. */
export interface FileVersion {
  readonly id: string
  readonly mode: string
}

export interface WorkVersion extends FileVersion {
  readonly permissions: number
  /** The same while a file is written in place, and new once it has been removed and made again. */
  readonly inode: string
  /** While the file's stamp is this, its content need not be read again. */
  readonly stamp?: string
}

/** A file that differs from the last commit, on disk or in the index. */
export interface SavedFile {
  readonly path: string
  readonly work?: WorkVersion
  readonly staged?: FileVersion
}

export interface SavedStash {
  readonly id: string
  readonly subject: string
}

export interface Tips {
  /** Absent before the first commit. */
  readonly head?: string
  readonly branches: readonly (readonly [name: string, id: string])[]
  /** The newest first. */
  readonly stashes: readonly SavedStash[]
  /** Packs in the store that together hold the commits that no remote has. */
  readonly packs: readonly string[]
  /** Some of those commits were too large to copy, so only the repository has them. */
  readonly lacksCommits?: boolean
  readonly stamp?: string
}

/** The entries of the index that `git status` is silent about. */
export interface IndexExtras {
  /** Marked `assume-unchanged` or `skip-worktree`. */
  readonly unwatched: readonly string[]
  readonly submodules: readonly string[]
  readonly stamp?: string
}

export type OmissionCause = 'large' | 'limit' | 'unreadable' | 'dependencies'

export interface Omission {
  readonly cause: OmissionCause
  readonly count: number
  /** The first few. */
  readonly paths: readonly string[]
}

/** The work in one repository that may exist nowhere else. */
export interface RepositoryState {
  readonly version: typeof SNAPSHOT_VERSION
  readonly root: string
  readonly files: readonly SavedFile[]
  readonly tips: Tips
  readonly index: IndexExtras
  readonly leftOut: readonly Omission[]
  /** Listing untracked files took too long, and is not tried again before this time. */
  readonly skipUntrackedUntil?: number
}

/** The command that a snapshot was taken for. */
export interface SnapshotCause {
  /** Sorts by time. One command has the same id in every repository. */
  readonly id: string
  /** With its credentials masked. */
  readonly command: string
  readonly cwd: string
  /** The agent, or `undo`. */
  readonly source: string
  /** For an undo: the files that it is about to write, each with the id of what it writes, or null to remove it. */
  readonly writes?: readonly (readonly [root: string, path: string, id: string | null])[]
}

export interface UndoSnapshot {
  readonly state: RepositoryState
  /** The last command that started in this state, and so the one that changed it. */
  readonly cause: SnapshotCause
}

const TIME_DIGITS = 9

let latestTime = 0

export function newSnapshotId(): string {
  latestTime = Math.max(Date.now(), latestTime + 1)
  return latestTime.toString(36).padStart(TIME_DIGITS, '0') + Math.random().toString(36).slice(2, 5)
}

export const timeOf = (id: string): number => Number.parseInt(id.slice(0, TIME_DIGITS), 36)

export const tipsOf = ({ head, branches, stashes }: Omit<Tips, 'packs'>): string[] => [
  ...new Set([...(head ? [head] : []), ...branches.map(([, id]) => id), ...stashes.map(({ id }) => id)]),
]

export const objectsOf = ({ files, tips }: RepositoryState): Set<string> =>
  new Set([...files.flatMap(({ work, staged }) => [work?.id ?? [], staged?.id ?? []].flat()), ...tips.packs])
