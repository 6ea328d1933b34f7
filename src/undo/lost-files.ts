import { hashOf } from '../repo/digest.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { type Aftermath, byPath, idsIn } from './aftermath.ts'
import { type LostFile, Placer } from './placer.ts'
import type { FileVersion, SavedFile } from './snapshot.ts'
import { carriesOn } from './words.ts'

/** The versions of files that a command destroyed, and where each can be put back. */
export function lostFiles(aftermath: Aftermath): LostFile[] {
  const { before, after, present, sightings } = aftermath
  const earlier = byPath(before)
  const moved = new Map<string, boolean>()
  const wasMoved = (id: string) =>
    getOrInsert(moved, id, () => [...sightings.pathsOf(id)].some((path) => !holds(earlier.get(path), id)))
  const changed = before.files.filter(({ path, work, staged }) =>
    work && !sightings.has('work', path, work) ? !wasMoved(work.id) : staged && !sightings.has('staged', path, staged),
  )
  if (changed.length === 0) return []

  const paths = changed.map(({ path }) => path)
  const [bases, nextBases] = [present.filesIn(before.tips.head, paths), present.filesIn(after.tips.head, paths)]
  const committed = idsIn(present.commitsSince(before, after))
  const [next, placer] = [byPath(after), new Placer(aftermath)]

  return changed.flatMap(({ path, work, staged }, at) => {
    const base = bases[at]
    const disk = present.onDisk(path, hashOf((work ?? staged)!.id))
    const saved = next.get(path)
    // A file that the next snapshot does not list was as its commit has it, or gone, or no longer looked at.
    const unlisted = () => nextBases[at] ?? (disk?.inode === work?.inode ? disk?.content : undefined)
    const left =
      after === present.state ? disk?.content : saved ? saved.work && present.store.get(saved.work.id) : unlisted()
    const stagedContent = staged && present.store.get(staged.id)

    const isDestroyed = (version: FileVersion, content: Buffer | undefined, origins: (Buffer | undefined)[]) => {
      if (committed.has(version.id) || (disk?.id === version.id && disk.mode === version.mode)) return false
      // The copy is damaged, which the user should hear of.
      if (!content) return true
      // A file that is listed for another reason than its content, such as its mode, holds no work once it is gone.
      if (base?.equals(content)) return disk?.id === version.id
      if (aftermath.isChosen || !left?.length || origins.some((origin) => origin?.equals(left))) return true
      return !carriesOn(left, content, origins.find(Boolean))
    }
    const isWorkLost =
      work !== undefined &&
      !sightings.has('work', path, work) &&
      isDestroyed(work, present.store.get(work.id), [staged?.id === work.id ? undefined : stagedContent, base])
    const isStagedLost =
      staged !== undefined &&
      !sightings.has('staged', path, staged) &&
      (staged.id === work?.id
        ? isWorkLost
        : sightings.pathsOf(staged.id).size === 0 && isDestroyed(staged, stagedContent, [base]))

    const steps = isWorkLost ? [placer.work(earlier.get(path)!, { disk, left, base })] : []
    const stagedStep = isStagedLost ? placer.staged(path, staged, work) : undefined
    return stagedStep ? [...steps, stagedStep] : steps
  })
}

const holds = (file: SavedFile | undefined, id: string): boolean => file?.work?.id === id || file?.staged?.id === id
