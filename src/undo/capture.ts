import type { Stats } from 'node:fs'
import { type HashName, hashOf } from '../repo/digest.ts'
import { linkStatOf } from '../repo/files.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { type ListedFile, readIndexExtras, readStatus, type StatusListing } from './listing.ts'
import {
  type OmissionCause,
  type RepositoryState,
  type SavedFile,
  SNAPSHOT_VERSION,
  type WorkVersion,
} from './snapshot.ts'
import type { SnapshotStore } from './store.ts'
import { captureTips } from './tips.ts'
import { contentAt, inodeOf, modeOf, stampOf, type WorkTree } from './work-tree.ts'

export const MAX_FILE_BYTES = 20 * 1024 * 1024
export const MAX_SNAPSHOT_BYTES = 256 * 1024 * 1024
const MAX_FILES = 20_000
const MAX_PATHS_NAMED = 10

/** The share of the time that the search for untracked files may take, and how long it rests after taking more. */
const UNTRACKED_SHARE = 2 / 3
const UNTRACKED_REST_MS = 10 * 60 * 1000

/** A package manager can make these again, and a project that forgot to ignore one would fill the store. */
const DEPENDENCIES = /(^|\/)(node_modules|\.venv|__pycache__|\.pnpm-store)\//

/** What the snapshots of one command may still spend. */
export interface Allowance {
  readonly deadline: number
  bytes: number
}

export interface Captured {
  readonly state: RepositoryState
  /** The folders of the submodules and other repositories inside this one. */
  readonly inner: readonly string[]
}

/** Copies a repository's unsaved work into the store. Only what has changed since `previous` is read. */
export function capture(
  tree: WorkTree,
  store: SnapshotStore,
  previous: RepositoryState | undefined,
  allowance: Allowance,
  /** Files to save even if they have not changed. */
  also: readonly string[] = [],
): Captured {
  const timeLeft = () => Math.max(1, Math.round(allowance.deadline - Date.now()))
  const { status, skipUntrackedUntil } = statusInTime(tree, previous, timeLeft)
  const index = readIndexExtras(tree, previous?.index, timeLeft())
  const tips = captureTips(tree, store, status.head, previous?.tips, timeLeft())

  const saver = new FileSaver(tree, store, previous, allowance)
  const files = saver.save([...[...also, ...index.unwatched].map((path) => ({ path })), ...status.files])
  const leftOut = [...saver.leftOut].map(([cause, paths]) => ({
    cause,
    count: paths.length,
    paths: paths.slice(0, MAX_PATHS_NAMED),
  }))
  return {
    state: { version: SNAPSHOT_VERSION, root: tree.root, files, tips, index, leftOut, skipUntrackedUntil },
    inner: [...index.submodules, ...status.nested].map((path) => `${tree.root}/${path}`),
  }
}

function statusInTime(
  tree: WorkTree,
  previous: RepositoryState | undefined,
  timeLeft: () => number,
): { status: StatusListing; skipUntrackedUntil?: number } {
  let { skipUntrackedUntil = 0 } = previous ?? {}
  if (Date.now() >= skipUntrackedUntil) {
    try {
      return { status: readStatus(tree, 'all', Math.ceil(timeLeft() * UNTRACKED_SHARE)) }
    } catch {
      // Any failure but a lack of time is about to happen again, and is reported then.
      skipUntrackedUntil = Date.now() + UNTRACKED_REST_MS
    }
  }
  return { status: readStatus(tree, 'no', timeLeft()), skipUntrackedUntil }
}

class FileSaver {
  readonly leftOut = new Map<OmissionCause, string[]>()
  readonly #tree: WorkTree
  readonly #store: SnapshotStore
  readonly #previous: ReadonlyMap<string, SavedFile>
  readonly #allowance: Allowance
  #hash: HashName | undefined

  constructor(tree: WorkTree, store: SnapshotStore, previous: RepositoryState | undefined, allowance: Allowance) {
    this.#tree = tree
    this.#store = store
    this.#previous = new Map(previous?.files.map((file) => [file.path, file]))
    this.#allowance = allowance
  }

  save(listed: readonly ListedFile[]): SavedFile[] {
    // A file may be listed twice, as git does after `git rm --cached`.
    const wanted = [...new Map(listed.map((file) => [file.path, file])).values()].filter(
      ({ path, isUntracked }) => !(isUntracked && DEPENDENCIES.test(path)) || this.#omit(path, 'dependencies'),
    )
    for (const { path } of wanted.splice(MAX_FILES)) this.#omit(path, 'limit')
    const found = wanted.map((file) => ({ ...file, stats: linkStatOf(`${this.#tree.root}/${file.path}`) }))
    // If time or room runs out, it is the large untracked files that go without.
    const rank = ({ isUntracked, stats }: (typeof found)[number]) => (isUntracked ? (stats?.size ?? 0) : -1)
    const files = found
      .sort((a, b) => rank(a) - rank(b))
      .map(({ path, staged, stats }) => ({
        path,
        work: this.#saveWork(path, stats),
        staged: stats && stats.size > MAX_FILE_BYTES ? undefined : staged,
      }))
    return this.#saveStaged(files).filter(({ work, staged }) => work ?? staged)
  }

  #saveWork(path: string, stats: Stats | undefined): WorkVersion | undefined {
    // A name that is not UTF-8 does not survive being read as text.
    if (!stats) return path.includes('\ufffd') ? this.#omit(path, 'unreadable') : undefined
    const mode = modeOf(stats)
    if (!mode) return undefined
    if (stats.size > MAX_FILE_BYTES) return this.#omit(path, 'large')
    if (stats.size > this.#allowance.bytes) return this.#omit(path, 'limit')
    this.#allowance.bytes -= stats.size

    const stamp = stampOf([stats])
    const earlier = this.#previous.get(path)?.work
    if (stamp !== undefined && stamp === earlier?.stamp) return earlier
    if (Date.now() > this.#allowance.deadline) return this.#omit(path, 'limit')
    try {
      const id = this.#store.put(contentAt(`${this.#tree.root}/${path}`, stats), (this.#hash ??= this.#tree.hashName()))
      return { id, mode, permissions: stats.mode & 0o777, inode: inodeOf(stats), stamp }
    } catch {
      return this.#omit(path, 'unreadable')
    }
  }

  /** Most staged files are the same on disk, and so are stored already. */
  #saveStaged(files: readonly SavedFile[]): SavedFile[] {
    const isNew = ({ path, staged, work }: SavedFile) =>
      staged &&
      staged.id !== work?.id &&
      staged.id !== this.#previous.get(path)?.staged?.id &&
      !this.#store.renew(staged.id)
    const unsaved = new Set(files.filter(isNew))
    try {
      const wanted = [...unsaved]
      const limits = {
        maxBytes: this.#allowance.bytes + 1,
        timeoutMs: Math.max(1, this.#allowance.deadline - Date.now()),
      }
      const blobs = this.#tree.blobs(
        wanted.map(({ staged }) => staged!.id),
        limits,
      )
      for (const [at, file] of wanted.entries()) {
        if (blobs[at] && this.#store.put(blobs[at], hashOf(file.staged!.id))) unsaved.delete(file)
      }
    } catch {
      // What is still unsaved is reported below.
    }
    return files.map((file) => (unsaved.has(file) ? { ...file, staged: this.#omit(file.path, 'limit') } : file))
  }

  #omit(path: string, cause: OmissionCause): undefined {
    getOrInsert(this.leftOut, cause, () => []).push(path)
  }
}
