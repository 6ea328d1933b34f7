import { hashOf } from '../repo/digest.ts'
import { pathInside } from '../repo/system.ts'
import { type Aftermath, byPath, Sightings } from './aftermath.ts'
import { type LostTip, lostStashes, lostTips } from './lost-commits.ts'
import { lostFiles } from './lost-files.ts'
import type { LostFile } from './placer.ts'
import { Present } from './present.ts'
import type { SavedStash, UndoSnapshot } from './snapshot.ts'
import type { SnapshotStore } from './store.ts'

/** What one command took from one repository, and is not back yet. */
export interface LostWork extends UndoSnapshot {
  readonly present: Present
  readonly files: readonly LostFile[]
  readonly tips: readonly LostTip[]
  readonly stashes: readonly SavedStash[]
}

export interface Selection {
  /** One command, in place of the latest that destroyed something. */
  readonly id?: string
  /** Absolute. With any, only files under them are brought back. */
  readonly paths?: readonly string[]
  /** The command that an earlier search with the same selection found. */
  readonly only?: string
  /** Earlier undos are listed too. */
  readonly withUndos?: boolean
}

/** The losses of one repository, the newest first. Each is worked out when it is asked for. */
export function* lossesIn(
  store: SnapshotStore,
  { id, only = id, paths = [], withUndos }: Selection,
): Generator<LostWork> {
  let present: Present | undefined
  let after: UndoSnapshot['state'] | undefined
  const sightings = new Sightings()
  for (const snapshot of store.snapshots()) {
    present ??= new Present(store, snapshot)
    // A chosen command's work is wanted back even if it has come and gone again since.
    if (!after || id === undefined) sightings.add(after ?? present.state)
    const aftermath = {
      before: snapshot.state,
      after: after ?? present.state,
      present,
      sightings,
      isChosen: id !== undefined,
    }
    after = snapshot.state
    const isWanted = only === undefined ? withUndos || !snapshot.cause.writes : snapshot.cause.id === only
    if (!isWanted) continue

    const isSelected = ({ path }: LostFile) =>
      paths.some((given) => pathInside(given, `${snapshot.state.root}/${path}`) !== undefined)
    const files = snapshot.cause.writes ? writtenBy(snapshot, aftermath) : lostFiles(aftermath)
    const taken =
      paths.length > 0
        ? { files: files.filter(isSelected), tips: [], stashes: [] }
        : { files, tips: lostTips(aftermath, snapshot.cause.id), stashes: lostStashes(aftermath) }
    if (Object.values(taken).some((list) => list.length > 0)) yield { ...snapshot, present, ...taken }
    if (only !== undefined) return
  }
}

/** The steps that take an undo back: each file that it wrote, and that is still as it wrote it. */
function writtenBy({ state, cause }: UndoSnapshot, { present }: Aftermath): LostFile[] {
  const earlier = byPath(state)
  return cause.writes!.flatMap(([root, path, id]) => {
    const isUntouched = root === state.root && (present.onDisk(path, hashOf(id ?? ''))?.id ?? null) === id
    return isUntouched ? [{ path, target: path, place: 'work', version: earlier.get(path)?.work }] : []
  })
}
