import { blobId, type HashName } from '../repo/digest.ts'
import { linkStatOf } from '../repo/files.ts'
import { capture, MAX_SNAPSHOT_BYTES } from './capture.ts'
import { type RepositoryState, type UndoSnapshot, tipsOf } from './snapshot.ts'
import type { SnapshotStore } from './store.ts'
import { contentAt, inodeOf, modeOf, WorkTree } from './work-tree.ts'

/** A person is waiting for this one, and an answer that is whole matters more than a quick one. */
export const PATIENT_MS = 120_000

export interface OnDisk {
  readonly id: string
  readonly mode: string
  readonly inode: string
  readonly content: Buffer
}

export interface LoggedCommit {
  /** The author and the time of writing, which an amend or a rebase keeps. */
  readonly authorship: string
  readonly subject: string
  /** The id that each changed file has after the commit, and nothing for a file that it removes. */
  readonly files: ReadonlyMap<string, string | undefined>
}

const LOG = [
  'log',
  '--ignore-missing',
  '--root',
  '--raw',
  '-z',
  '--no-abbrev',
  '--no-renames',
  '--diff-merges=first-parent',
]
const CHANGE = /:\d+ \d+ \w+ (\w+) \w+\0([^\0]*)/g

/** Every ref but the stash, whose entries are lost with its log even while the ref stays. */
export const ALL_REFS = ['--exclude=refs/stash', '--all']

/** A repository as it is now, which may be without its `.git` or gone altogether. */
export class Present {
  readonly root: string
  readonly store: SnapshotStore
  readonly tree: WorkTree | undefined
  readonly state: RepositoryState

  constructor(store: SnapshotStore, { state: latest }: UndoSnapshot) {
    this.root = latest.root
    this.store = store
    this.tree = WorkTree.at(this.root)
    const previous = { ...latest, skipUntrackedUntil: undefined }
    this.state = this.tree
      ? capture(this.tree, store, previous, { deadline: Date.now() + PATIENT_MS, bytes: MAX_SNAPSHOT_BYTES }).state
      : { ...latest, files: [], tips: { branches: [], stashes: [], packs: [] } }
  }

  /** Nothing unless the path is a file or a link. */
  onDisk(path: string, hash: HashName): OnDisk | undefined {
    const stats = linkStatOf(`${this.root}/${path}`)
    const mode = stats && modeOf(stats)
    if (!mode) return undefined
    const content = contentAt(`${this.root}/${path}`, stats)
    return { id: blobId(content, hash), mode, inode: inodeOf(stats), content }
  }

  blobs(names: readonly string[]): (Buffer | undefined)[] {
    return this.tree?.blobs(names) ?? []
  }

  filesIn(commit: string | undefined, paths: readonly string[]): (Buffer | undefined)[] {
    return commit ? this.blobs(paths.map((path) => `${commit}:${path}`)) : []
  }

  hasCommit(id: string): boolean {
    return this.tree?.has([id]) ?? false
  }

  /** The commits that `revisions` and `options` select, the newest first. */
  log(revisions: readonly string[], ...options: string[]): LoggedCommit[] {
    const input = revisions.map((revision) => `${revision}\n`).join('')
    const output = this.tree?.git([...LOG, '--format=%x01%at %ae%x02%s', '--stdin', ...options, '--'], { input })
    return (output?.toString().split('\x01').slice(1) ?? []).map((entry) => {
      const [authorship, subject] = entry.slice(0, entry.indexOf('\0')).split('\x02') as [string, string]
      const changes = [...entry.matchAll(CHANGE)].map(
        ([, id, path]) => [path!, /^0+$/.test(id!) ? undefined : id] as const,
      )
      return { authorship, subject, files: new Map(changes) }
    })
  }

  /** The commits that `later` has and that the branches of `earlier` had not. */
  commitsSince(earlier: RepositoryState, later: RepositoryState, ...options: string[]): LoggedCommit[] {
    const known = tipsOf({ ...earlier.tips, stashes: [] })
    const tips = tipsOf(later.tips).filter((id) => !known.includes(id))
    // With no revision at all, git would list the history of HEAD.
    return tips.length > 0 ? this.log([...tips, ...known.map((id) => `^${id}`)], ...options) : []
  }
}
