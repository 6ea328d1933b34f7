import { normalizePath } from '../analysis/path.ts'
import { discover, type Layout, linkedWorktrees } from '../repo/discover.ts'
import { existingPart, namesIn, statOf } from '../repo/files.ts'
import { keepStart } from '../text/clip.ts'
import { maskCommand } from '../secrets/scan.ts'
import { type Allowance, capture, MAX_SNAPSHOT_BYTES } from './capture.ts'
import { enforceRetention } from './expire.ts'
import { newSnapshotId, objectsOf, type SnapshotCause, timeOf } from './snapshot.ts'
import { defaultStoreFolder, SnapshotStore } from './store.ts'
import { WorkTree } from './work-tree.ts'

const fs = process.getBuiltinModule('node:fs')

const MAX_SNAPSHOT_MS = 3000
const MAX_SHARE_OF_FREE_SPACE = 1 / 4
const MAX_COMMAND_LENGTH = 300
const MAX_REPOSITORIES = 32

/** An unchanged state is still written anew this often, so that the latest snapshot is never next to expire. */
const RENEWAL_MS = 60 * 60 * 1000

export interface SnapshotRequest extends Omit<SnapshotCause, 'id'> {
  /** Other folders in which the command works. */
  readonly directories?: readonly string[]
  readonly storeFolder?: string
  readonly timeoutMs?: number
  /** When the caller stops waiting, in the terms of `Date.now`. */
  readonly deadline?: number
}

export interface SnapshotResult {
  readonly id: string
  /** The repositories that it covers. */
  readonly roots: readonly string[]
  /** Why a repository has no snapshot. */
  readonly errors: readonly Error[]
}

/** Saves the unsaved work of the repositories that a command starts in, and of those inside them. It never throws. */
export function snapshotNow(request: SnapshotRequest): SnapshotResult {
  const {
    directories = [],
    storeFolder = defaultStoreFolder(),
    timeoutMs = MAX_SNAPSHOT_MS,
    deadline = Infinity,
    ...given
  } = request
  // A secret is masked before the cut, which could leave too little of it to be recognised.
  const command = keepStart(maskCommand(given.command.slice(0, 10 * MAX_COMMAND_LENGTH)), MAX_COMMAND_LENGTH)
  const cause = { id: newSnapshotId(), ...given, command }
  const errors: Error[] = []
  const attempt = (action: () => void) => {
    try {
      action()
    } catch (error) {
      errors.push(error as Error)
    }
  }

  const layouts = new Map<string, Layout>()
  attempt(() => {
    const add = (found: readonly Layout[]) => {
      for (const layout of found)
        if (layouts.size < MAX_REPOSITORIES && !layouts.has(layout.root)) layouts.set(layout.root, layout)
    }
    add([...repositoriesAt(normalizePath(given.cwd)), ...directories.flatMap(workTreeAround)])
    add([...layouts.values()].flatMap((layout) => worktreesNamedIn(given.command, layout)).flatMap(workTreeAround))
    if (layouts.size === 0) return
    const allowance = { deadline: Math.min(deadline, Date.now() + timeoutMs), bytes: roomIn(storeFolder) }
    let added = 0
    for (const layout of layouts.values()) {
      const store = SnapshotStore.of(layout.root, storeFolder)
      attempt(() => add(record(new WorkTree(layout), store, cause, allowance).flatMap(workTreeAround)))
      added += store.added
    }
    if (added > 0) enforceRetention(storeFolder, added)
  })
  return { id: cause.id, roots: [...layouts.keys()], errors }
}

/** Returns the folders of the repositories inside this one. */
function record(tree: WorkTree, store: SnapshotStore, cause: SnapshotCause, allowance: Allowance): readonly string[] {
  const [latest] = store.snapshots()
  const { bytes } = allowance
  const written = cause.writes?.flatMap(([root, path]) => (root === tree.root ? [path] : []))
  const { state, inner } = capture(tree, store, latest?.state, allowance, written)
  // An undo has a snapshot to itself, since the commands after it must not take its place as the cause.
  const isShareable =
    latest && !latest.cause.writes && !cause.writes && timeOf(cause.id) - timeOf(latest.name) < RENEWAL_MS
  if (isShareable && JSON.stringify(state) === JSON.stringify(latest.state)) {
    store.append(latest.name, cause)
    return inner
  }
  // What was taken over from the latest snapshot may have expired since, and is then read again.
  const isWhole = [...objectsOf(state)].every((id) => store.renew(id))
  store.write({
    state: isWhole ? state : capture(tree, store, undefined, { ...allowance, bytes }, written).state,
    cause,
  })
  return inner
}

function workTreeAround(directory: string): Layout[] {
  const layout = discover({ directory })
  return layout && layout.root !== layout.gitDir ? [layout] : []
}

/** Each worktree costs a `git status`, so it is saved only when the command has a part of the way to it as a word. */
function worktreesNamedIn(command: string, layout: Layout): string[] {
  const worktrees = linkedWorktrees(layout)
  const words = new Set(worktrees.length > 0 ? command.match(/[\p{L}\p{N}_.-]+/gu) : [])
  const own = layout.root.split('/')
  return worktrees.filter((path) => path.split('/').some((name, depth) => name !== own[depth] && words.has(name)))
}

/** The repository that holds a folder. Agents also start in a plain folder that holds several. */
function repositoriesAt(directory: string): Layout[] {
  const around = workTreeAround(directory)
  if (around.length > 0) return around
  const children = namesIn(directory)
    .slice(0, 10 * MAX_REPOSITORIES)
    .map((name) => `${directory}/${name}`)
  return children.filter((child) => statOf(`${child}/.git`)).flatMap(workTreeAround)
}

function roomIn(folder: string): number {
  const { bavail, bsize } = fs.statfsSync(existingPart(normalizePath(folder)))
  return Math.floor(Math.min(MAX_SNAPSHOT_BYTES, bavail * bsize * MAX_SHARE_OF_FREE_SPACE))
}
