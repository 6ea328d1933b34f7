import { blobId, type HashName, hashOf } from '../repo/digest.ts'
import { namesIn, statOf } from '../repo/files.ts'
import { ownFolders } from '../repo/own-folders.ts'
import { attempt } from '../text/failure.ts'
import { SNAPSHOT_VERSION, type RepositoryState, type UndoSnapshot, type SnapshotCause } from './snapshot.ts'

const fs = process.getBuiltinModule('node:fs')

const SUFFIX = '.jsonl'

export const defaultStoreFolder = (): string => `${ownFolders().data}/undo`

/** FNV-1a, because loading Node's hashes would cost a hook more than the rest of an unchanged snapshot does. */
function folderNameOf(root: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(root)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return hash.toString(16)
}

/**
 * The snapshots of one repository. No file is ever rewritten: each gets its name once it is complete, and a snapshot
 * only after its objects. So neither a kill, a full disk nor another agent can damage one, and no lock is needed.
 */
export class SnapshotStore {
  readonly folder: string
  /** What this instance has added, in bytes on disk. */
  added = 0

  constructor(folder: string) {
    this.folder = folder
  }

  static of(root: string, storeFolder: string): SnapshotStore {
    return new SnapshotStore(`${storeFolder}/${folderNameOf(root)}`)
  }

  static all(storeFolder: string): SnapshotStore[] {
    const folders = namesIn(storeFolder).map((name) => `${storeFolder}/${name}`)
    return folders.filter((folder) => statOf(folder)?.isDirectory()).map((folder) => new SnapshotStore(folder))
  }

  /** The id of the first command of each snapshot, the newest first. */
  names(): string[] {
    const files = namesIn(`${this.folder}/snapshots`).filter((name) => name.endsWith(SUFFIX))
    return files.map((name) => name.slice(0, -SUFFIX.length)).sort((a, b) => (a < b ? 1 : -1))
  }

  snapshotPath(name: string): string {
    return `${this.folder}/snapshots/${name}${SUFFIX}`
  }

  objectPath(id: string): string {
    return `${this.folder}/objects/${id}`
  }

  /** Nothing for a snapshot that has just expired, was cut short by a power failure, or is of a later version. */
  read(name: string): UndoSnapshot | undefined {
    const [first, ...lines] = this.#bytesAt(this.snapshotPath(name))?.toString().split('\n') ?? []
    const state = parsed<RepositoryState>(first)
    const cause = parsed<SnapshotCause>(lines.findLast(parsed))
    return state?.version === SNAPSHOT_VERSION && cause ? { state, cause } : undefined
  }

  /** The newest first. */
  *snapshots(): Generator<UndoSnapshot & { readonly name: string }> {
    for (const name of this.names()) {
      const snapshot = this.read(name)
      if (snapshot) yield { ...snapshot, name }
    }
  }

  write({ state, cause }: UndoSnapshot): void {
    this.#create(this.snapshotPath(cause.id), Buffer.from(`${JSON.stringify(state)}\n${JSON.stringify(cause)}`))
  }

  /** Notes that one more command started in the state of a snapshot. */
  append(name: string, cause: SnapshotCause): void {
    // The line break comes first, so that a line cut short by a full disk cannot spoil the next.
    const flag = fs.constants.O_WRONLY | fs.constants.O_APPEND
    fs.writeFileSync(this.snapshotPath(name), `\n${JSON.stringify(cause)}`, { flag: flag as unknown as string })
  }

  put(bytes: Uint8Array, hash: HashName): string {
    const id = blobId(bytes, hash)
    const isStored = this.renew(id) && statOf(this.objectPath(id))?.size === bytes.length
    if (!isStored) this.#create(this.objectPath(id), bytes)
    return id
  }

  /** Nothing unless the bytes are the ones that the id names. */
  get(id: string): Buffer | undefined {
    const bytes = this.#bytesAt(this.objectPath(id))
    return bytes && blobId(bytes, hashOf(id)) === id ? bytes : undefined
  }

  /** Marks an object as needed now, which keeps it as long as any snapshot that names it. False if it is gone. */
  renew(id: string): boolean {
    const now = new Date()
    try {
      fs.utimesSync(this.objectPath(id), now, now)
      return true
    } catch {
      return false
    }
  }

  #bytesAt(path: string): Buffer | undefined {
    try {
      return fs.readFileSync(path)
    } catch (error) {
      if (statOf(path)) throw error
      return undefined
    }
  }

  #create(path: string, bytes: Uint8Array): void {
    if (this.added === 0) {
      for (const part of ['objects', 'snapshots'])
        fs.mkdirSync(`${this.folder}/${part}`, { recursive: true, mode: 0o700 })
    }
    const draft = `${this.folder}/objects/draft-${Math.random().toString(36).slice(2)}`
    try {
      fs.writeFileSync(draft, bytes, { mode: 0o600, flag: 'wx' })
      fs.renameSync(draft, path)
    } catch (error) {
      fs.rmSync(draft, { force: true })
      throw error
    }
    this.added += sizeOnDisk(bytes.length)
  }
}

const BLOCK_BYTES = 4096

export const sizeOnDisk = (bytes: number): number => Math.max(1, Math.ceil(bytes / BLOCK_BYTES)) * BLOCK_BYTES

const parsed = <Stored>(line = ''): Stored | undefined => attempt(() => JSON.parse(line) as Stored)
