import { type Call, textOf } from '../call.ts'
import type { Place } from '../state-before.ts'
import type { Change } from '../workspace.ts'
import { isDisposable } from './disposable.ts'
import {
  chosenBy,
  pathsOf,
  pendingEdit,
  type StashEntry,
  untrackedFile,
  withChanges,
  withStashes,
  type Work,
} from './state.ts'

/** The position of the stash that `stash@{2}` or `2` names. With no operand it is the newest. */
export function stashIndex({ operands: [name] }: Call): number | undefined {
  const digits = name ? /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d+)|stash)$/.exec(textOf(name) ?? '') : []
  return digits ? Number(digits[1] ?? digits[2] ?? 0) : undefined
}

export const describeStash = ({ subject, stored }: StashEntry, index: number) => ({
  name: `stash@{${index}} (${subject})`,
  id: stored?.id ?? subject,
})

export function afterStash(call: Call, work: Work, place: Place): Work {
  const action = call.name.slice('git stash '.length)
  if (action === 'push' || action === 'save') return afterStashPush(call, work, place)
  if (action === 'clear') return withStashes(work, [])
  if (!['apply', 'pop', 'drop'].includes(action)) return work

  const index = stashIndex(call)
  const entry = index === undefined ? undefined : work.stashes()[index]
  if (!entry) return work
  if (action === 'apply')
    return withStashes({ ...work, applies: true }, work.stashes().with(index!, { ...entry, applied: true }))
  const dropped = withStashes(work, work.stashes().toSpliced(index!, 1))
  if (action === 'drop' && !entry.applied) return dropped
  const restored =
    entry.changes?.map((change) =>
      change.untracked || change.added ? change : { ...change, staged: false, unstaged: true },
    ) ?? place.repository.stashedFiles(entry.stored!).map((path) => pendingEdit(path))
  return withChanges(dropped, [...work.changes(), ...restored], place)
}

function afterStashPush(call: Call, work: Work, place: Place): Work {
  const pathspecs = call.name === 'git stash push' ? call.operands : []
  if (call.has('patch', 'pathspec-from-file') || pathspecs.some(({ kind, glob }) => kind === 'unknown' && !glob))
    return work
  const chosen = chosenBy(call, pathspecs, place)
  // Git passes over a nested repository, whose path ends in a slash.
  const isEligible = ({ path, staged, unstaged, untracked }: Change) =>
    call.has('staged')
      ? staged && !unstaged
      : !untracked || (call.has('include-untracked', 'all') && !path.endsWith('/'))
  const isTaken = (change: Change) => chosen(change) && isEligible(change)
  const ignored = call.has('all') ? place.repository.ignored() : []
  const hidden = ignored.filter((path) => !isDisposable(path, true, place.repository)).map(untrackedFile)
  const changes = [...work.changes().filter(isTaken), ...hidden.filter(chosen)]
  const left = work.changes().filter((change) => !isTaken(change))
  const stashedIgnored = call.has('all') ? chosen : work.stashedIgnored
  const next = { ...withChanges(work, left, place), stashedIgnored, savedBy: call.invocation }
  return changes.length > 0
    ? withStashes(next, [{ subject: pathsOf(changes.slice(0, 3)).join(' '), changes }, ...work.stashes()])
    : next
}

/** What was put back from a stash may be overwritten, so the stash is its only home again. */
export function afterOverwrite(work: Work): Work {
  const stashes = () => work.stashes().map((entry) => (entry.applied ? { ...entry, applied: false } : entry))
  return work.overwritten && !work.applies ? work : { ...work, overwritten: true, applies: false, stashes }
}
