import { isWithin } from '../git/paths.ts'
import { hashOf } from '../repo/digest.ts'
import { type Aftermath, byPath, idsIn } from './aftermath.ts'
import { ALL_REFS, type LoggedCommit } from './present.ts'
import { type SavedStash, tipsOf } from './snapshot.ts'

export interface LostTip {
  readonly id: string
  /** Absent for a detached head. */
  readonly branch?: string
  /** The new branch that will hold it. */
  readonly target: string
  /** The newest first. Empty when the repository no longer has the commits, and only the store does. */
  readonly subjects: readonly string[]
}

/** The tips whose commits no ref has now, and whose changes live on neither in a rewritten commit nor in files. */
export function lostTips({ before, after, present, sightings, isChosen }: Aftermath, causeId: string): LostTip[] {
  const remaining = new Set([...tipsOf(after.tips), ...tipsOf(present.state.tips)])
  const { head, branches } = before.tips
  const named = new Map<string, string | undefined>([
    ...(head ? [[head, undefined] as const] : []),
    ...branches.map(([name, id]) => [id, name] as const),
  ])
  const takenNames = present.state.tips.branches.map(([name]) => name)

  return [...named].flatMap(([id, branch]) => {
    if (remaining.has(id)) return []
    const isTaken = branch === undefined || takenNames.some((name) => isWithin(name, branch) || isWithin(branch, name))
    const tip = { id, branch, target: isTaken ? `undo-${causeId}/${branch ?? 'HEAD'}` : branch }
    if (!present.hasCommit(id)) return before.tips.packs.length > 0 ? [{ ...tip, subjects: [] }] : []

    // What the next snapshot still had was lost by a later command, if at all.
    const dropped = present.log([id, ...[...remaining].map((kept) => `^${kept}`)], '--not', ...ALL_REFS)
    if (dropped.length === 0) return []
    const made = present.commitsSince(before, after)
    const committed = idsIn(made)
    const final = new Map(dropped.toReversed().flatMap(({ files }) => [...files]))
    const isKept = (file: string | undefined) => !file || committed.has(file) || sightings.pathsOf(file).size > 0
    // A rewrite may change a file's content, but one that leaves the file out has dropped that work.
    const isCarriedOver = (path: string) =>
      made.some(({ files }) => files.has(path)) || present.onDisk(path, hashOf(id))?.id === final.get(path)
    const livesOn = (commit: LoggedCommit) => {
      const missing = [...commit.files.keys()].filter((path) => !isKept(final.get(path)))
      return missing.length === 0 || (made.some((other) => isRewriteOf(commit, other)) && missing.every(isCarriedOver))
    }
    return isChosen || !dropped.every(livesOn) ? [{ ...tip, subjects: dropped.map(({ subject }) => subject) }] : []
  })
}

const isRewriteOf = (old: LoggedCommit, other: LoggedCommit): boolean =>
  other.authorship === old.authorship &&
  (other.subject === old.subject || [...old.files.keys()].every((path) => other.files.has(path)))

/** The stashes that were dropped and not applied, the oldest first. */
export function lostStashes({ before, after, present, sightings, isChosen }: Aftermath): SavedStash[] {
  const remaining = new Set([...after.tips.stashes, ...present.state.tips.stashes].map(({ id }) => id))
  const dropped = before.tips.stashes.filter(({ id }) => !remaining.has(id)).toReversed()
  if (dropped.length === 0 || isChosen) return dropped

  const [earlier, next] = [byPath(before), byPath(after)]
  const committed = idsIn(present.commitsSince(before, after))
  // A stash that is applied to a newer commit gives contents that it never had.
  const wasWritten = (path: string) => next.get(path)?.work && next.get(path)!.work!.id !== earlier.get(path)?.work?.id
  const isKept = ([path, id]: [string, string | undefined]) =>
    !id || committed.has(id) || sightings.pathsOf(id).size > 0 || wasWritten(path)
  return dropped.filter(
    ({ id }) => !present.hasCommit(id) || !present.log([id, `^${id}^`]).every(({ files }) => [...files].every(isKept)),
  )
}
