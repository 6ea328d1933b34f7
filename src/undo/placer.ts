import { parentsOf } from '../git/paths.ts'
import { linkStatOf } from '../repo/files.ts'
import { type Aftermath, byPath } from './aftermath.ts'
import type { OnDisk } from './present.ts'
import type { FileVersion, SavedFile, WorkVersion } from './snapshot.ts'
import { carriesOn } from './words.ts'

const BESIDE = '.gitkeel-undo'

/** One step of an undo. */
export interface LostFile {
  /** The file's own path. */
  readonly path: string
  /** Where it goes: its own path, or another where later work is in the way. */
  readonly target: string
  readonly place: 'work' | 'staged'
  /** Absent where an undo is taken back, and the file did not exist before it. */
  readonly version?: FileVersion & Partial<Pick<WorkVersion, 'permissions'>>
  /** A file that git can bring back, and that stands where a folder of the path was. */
  readonly obstacle?: string
}

interface Contents {
  readonly disk: OnDisk | undefined
  /** What the command left in the file. */
  readonly left: Buffer | undefined
  readonly base: Buffer | undefined
}

/** Chooses between a file's own place and a new name beside it, so that later work is never written over. */
export class Placer {
  readonly #aftermath: Aftermath
  readonly #now: ReadonlyMap<string, SavedFile>
  readonly #taken = new Set<string>()
  #committedSince: ReadonlySet<string> | undefined

  constructor(aftermath: Aftermath) {
    this.#aftermath = aftermath
    this.#now = byPath(aftermath.present.state)
  }

  work(file: SavedFile, contents: Contents): LostFile {
    const { path, work: version } = file
    const step = { path, place: 'work', version } as const
    const obstacle = this.#fileAmongFolders(path)
    if (obstacle !== undefined) {
      const { present } = this.#aftermath
      const isCommitted = !this.#now.has(obstacle) && present.filesIn(present.state.tips.head, [obstacle])[0]
      return isCommitted
        ? { ...step, target: path, obstacle }
        : { ...step, target: this.#beside(obstacle, false) + path.slice(obstacle.length) }
    }
    const isFree = contents.disk ? this.#isLeftover(file, contents.disk, contents) : !this.#entry(path)
    return { ...step, target: isFree ? path : this.#beside(path) }
  }

  staged(path: string, version: FileVersion, work: FileVersion | undefined): LostFile | undefined {
    const { present } = this.#aftermath
    const isFree = present.tree && !this.#now.get(path)?.staged && !this.#wasCommittedSince(path)
    if (isFree) return { path, target: path, place: 'staged', version }
    return version.id === work?.id ? undefined : { path, target: this.#beside(path), place: 'work', version }
  }

  /** Whether the file on disk is what the command left there, and not work that was done since. */
  #isLeftover({ path, work, staged }: SavedFile, disk: OnDisk, { left, base }: Contents): boolean {
    const { present, isChosen } = this.#aftermath
    if (disk.content.length === 0 || base?.equals(disk.content) || disk.id === staged?.id) return true
    if (!left?.equals(disk.content) || this.#wasCommittedSince(path) || this.#now.get(path)?.staged?.id === disk.id)
      return false
    const isCommitted = !this.#now.has(path) && present.filesIn(present.state.tips.head, [path])[0]
    if (isCommitted || present.blobs([disk.id])[0]) return true
    // Git and `rm` take a file away. One that is still the same file was written over, unless it is an edited commit.
    const isEditedAgain = base?.length && carriesOn(disk.content, base)
    const lost = isChosen ? present.store.get(work!.id) : undefined
    const isMerelyEdited = lost !== undefined && carriesOn(disk.content, lost, base)
    return isMerelyEdited || (disk.inode === work!.inode && !isEditedAgain)
  }

  #wasCommittedSince(path: string): boolean {
    const { before, present } = this.#aftermath
    const ownCommits = () =>
      present.commitsSince(
        before,
        { ...before, tips: { ...present.state.tips, branches: [], stashes: [] } },
        '--not',
        '--remotes',
      )
    return (this.#committedSince ??= new Set(ownCommits().flatMap(({ files }) => [...files.keys()]))).has(path)
  }

  /** Writing through a link that has taken a folder's place could land anywhere. */
  #fileAmongFolders(path: string): string | undefined {
    const folders = parentsOf(path).map((folder) => folder.slice(0, -1))
    return folders.find((folder) => this.#entry(folder)?.isDirectory() === false)
  }

  #beside(path: string, isOwn = true): string {
    for (let nth = 1; ; nth++) {
      const name = `${path}${BESIDE}${nth > 1 ? `-${nth}` : ''}`
      if (this.#entry(name) || this.#taken.has(name)) continue
      if (isOwn) this.#taken.add(name)
      return name
    }
  }

  #entry(path: string) {
    return linkStatOf(`${this.#aftermath.present.root}/${path}`)
  }
}
