// Finding and undoing losses, for the command line and for DSH.
import { normalizePath } from '../analysis/path.ts'
import { discover } from '../repo/discover.ts'
import { realPath } from '../repo/files.ts'
import { pathInside } from '../repo/system.ts'
import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'
import { forget } from './expire.ts'
import { type LostWork, lossesIn, type Selection } from './losses.ts'
import { PATIENT_MS } from './present.ts'
import { restore } from './restore.ts'
import type { RepositoryState } from './snapshot.ts'
import { defaultStoreFolder, SnapshotStore } from './store.ts'
import { snapshotNow } from './take.ts'
import { WorkTree } from './work-tree.ts'

export interface UndoRequest {
  readonly cwd: string
  /** The id of a snapshot, paths, or an id and then paths. */
  readonly operands?: readonly string[]
  readonly storeFolder?: string
}

/** What one command took, from each repository that it touched. */
export type Undo = readonly [LostWork, ...LostWork[]]

export interface UndoOutcome {
  readonly undo: Undo
  /** Undoing this snapshot takes the files back to where they were. */
  readonly id: string
  readonly problems: readonly Message[]
}

const MAX_LISTED = 20
const ID = /^0[0-9a-z]{11}$/

/** The latest command that destroyed something, or the one that the operands name. */
export function findUndo(request: UndoRequest): Undo | undefined {
  return undosOf(request, selectionOf(request), 1)[0]
}

/** The newest first. */
export function listUndos(request: UndoRequest): Undo[] {
  return undosOf(request, { ...selectionOf(request), withUndos: true }, MAX_LISTED)
}

export function latestStates(request: UndoRequest): RepositoryState[] {
  return storesFor(request).flatMap((store) => store.snapshots().next().value?.state ?? [])
}

/** Carries out the undo of a command that the user has seen. It is worked out anew, as files may have changed since. */
export function applyUndo(request: UndoRequest, [{ cause }]: Undo): UndoOutcome | undefined {
  const undo = undosOf(request, { ...selectionOf(request), only: cause.id }, 1)[0]
  if (!undo) return undefined
  const writes = undo.flatMap(({ state: { root }, files }) =>
    files.flatMap(({ place, target, version }) =>
      place === 'work' ? [[root, target, version?.id ?? null] as const] : [],
    ),
  )
  const { cwd, storeFolder } = request
  const snapshot = {
    cwd,
    storeFolder,
    directories: undo.map(({ state }) => state.root),
    source: 'undo',
    timeoutMs: PATIENT_MS,
  }
  const { id, errors } = snapshotNow({ ...snapshot, command: `gitkeel undo ${cause.id}`, writes })
  if (errors[0]) {
    throw new Failure({
      en: `Nothing was changed, because the present state could not be saved first: ${errors[0].message}`,
      zh: `未做任何更改，因为无法先保存当前状态：${errors[0].message}`,
    })
  }
  const problems = undo.flatMap(restore)
  // Without this, the work would count as lost again once it is edited.
  snapshotNow({ ...snapshot, command: '' })
  return { undo, id, problems }
}

/** Removes one snapshot, or all of the project's. Returns how many there were. */
export function forgetSnapshots(request: UndoRequest, { dryRun = false } = {}): number {
  const { id, paths = [] } = selectionOf(request)
  if (paths.length > 0) throw new Failure({ en: 'Only whole snapshots can be forgotten.', zh: '只能整个删除快照。' })
  return storesFor(request).reduce((count, store) => {
    const names = store.names().filter((name) => id === undefined || store.read(name)?.cause.id === id)
    if (!dryRun) forget(store, names)
    return count + names.length
  }, 0)
}

function undosOf(request: UndoRequest, selection: Selection, limit: number): Undo[] {
  const byCommand = new Map<string, [LostWork, ...LostWork[]]>()
  for (const store of storesFor(request)) {
    let count = 0
    for (const loss of lossesIn(store, selection)) {
      byCommand.set(loss.cause.id, [loss, ...(byCommand.get(loss.cause.id) ?? [])])
      if (++count === limit) break
    }
  }
  return [...byCommand]
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([, undo]) => undo)
    .slice(0, limit)
}

function selectionOf(request: UndoRequest): Selection {
  const { cwd, operands = [] } = request
  const [first = ''] = operands
  const id = ID.test(first) ? first : undefined
  const isKnown = (store: SnapshotStore) => [...store.snapshots()].some(({ cause }) => cause.id === id)
  if (id && !storesFor(request).some(isKnown)) {
    throw new Failure({ en: `This project has no snapshot ${id}.`, zh: `此项目没有快照 ${id}。` })
  }
  return { id, paths: operands.slice(id ? 1 : 0).map((path) => normalizePath(path, realPath(normalizePath(cwd)))) }
}

/** The repositories inside the project, the one that held it, and those that a command from it has worked in. */
function storesFor({ cwd, storeFolder = defaultStoreFolder() }: UndoRequest): SnapshotStore[] {
  const directory = realPath(normalizePath(cwd))
  const project = discover({ directory })?.root ?? directory
  const holds = (outer: string, path: string) => pathInside(outer, path) !== undefined
  return SnapshotStore.all(storeFolder).filter((store) => {
    const [latest] = store.snapshots()
    if (!latest) return false
    const { root } = latest.state
    const hasLostItsGit = holds(root, directory) && !WorkTree.at(root)
    return holds(project, root) || holds(project, realPath(normalizePath(latest.cause.cwd))) || hasLostItsGit
  })
}
