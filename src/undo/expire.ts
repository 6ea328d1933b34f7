import { namesIn, readText, statOf } from '../repo/files.ts'
import { objectsOf, timeOf } from './snapshot.ts'
import { sizeOnDisk, SnapshotStore } from './store.ts'

const fs = process.getBuiltinModule('node:fs')

const DAY_MS = 24 * 60 * 60 * 1000

export interface Retention {
  readonly days: number
  readonly bytes: number
}

const RETENTION: Retention = { days: 14, bytes: 1024 ** 3 }

/** A full store is brought down to this share of its cap, so that the next snapshot need not sweep again. */
const SWEPT_SHARE = 0.75

/** File systems round times, FAT by the most. */
const CLOCK_SLACK_MS = 2000

/** Counts `added` bytes, and sweeps the store once a day or when it is full. */
export function enforceRetention(folder: string, added: number, retention = RETENTION): void {
  // The file holds the time of the last sweep, then the size found at that time, then each addition since.
  const usage = `${folder}/usage`
  fs.appendFileSync(usage, `\n${added}`, { mode: 0o600 })
  const [sweptAt = 0, ...sizes] = (readText(usage) ?? '').split('\n').map(Number)
  if (Date.now() - sweptAt < DAY_MS && sum(sizes) <= retention.bytes) return
  fs.writeFileSync(usage, `${Date.now()}\n${sweep(folder, retention)}`)
}

/**
 * An object is never older than a snapshot that names it. So removing everything from before one moment leaves all
 * later snapshots whole, and none has to be read. Returns the size that is left.
 */
function sweep(folder: string, { days, bytes }: Retention): number {
  const files = SnapshotStore.all(folder).flatMap((store) => [
    ...store.names().map((name) => ({ ...sized(store.snapshotPath(name)), time: timeOf(name), isObject: false })),
    ...objectPaths(store).map((path) => ({ ...sized(path), isObject: true })),
  ])
  files.sort((a, b) => b.time - a.time)
  const room = sum(files.map(({ size }) => size)) > bytes ? bytes * SWEPT_SHARE : Infinity
  let kept = 0
  const firstTooMany = files.find(({ size }) => (kept += size) > room)
  const cutoff = Math.max(Date.now() - days * DAY_MS, firstTooMany?.time ?? 0)

  const left = files.filter(({ path, time, isObject }) => {
    if (time > (isObject ? cutoff : cutoff + CLOCK_SLACK_MS)) return true
    if (isObject) removeUnlessRenewed(path, cutoff)
    else fs.rmSync(path, { force: true })
    return false
  })
  return sum(left.map(({ size }) => size))
}

/** Removes the named snapshots, and every object that no other one needs. */
export function forget(store: SnapshotStore, names: readonly string[]): void {
  const start = Date.now()
  for (const name of names) fs.rmSync(store.snapshotPath(name), { force: true })
  const needed = new Set(
    [...store.snapshots()].flatMap(({ state }) => [...objectsOf(state)].map((id) => store.objectPath(id))),
  )
  for (const path of objectPaths(store)) if (!needed.has(path)) removeUnlessRenewed(path, start)
}

/** Another process may be renewing the object. Once it is moved aside, that has either happened or will fail. */
function removeUnlessRenewed(path: string, since: number): void {
  const aside = `${path}.expired`
  try {
    fs.renameSync(path, aside)
    if (fs.statSync(aside).mtimeMs > since) fs.renameSync(aside, path)
    else fs.rmSync(aside)
  } catch {
    // Another sweep was first.
  }
}

const objectPaths = (store: SnapshotStore): string[] => namesIn(store.objectPath('')).map((id) => store.objectPath(id))

function sized(path: string) {
  const stats = statOf(path)
  return { path, size: sizeOnDisk(stats?.size ?? 0), time: stats?.mtimeMs ?? 0 }
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + (number || 0), 0)
