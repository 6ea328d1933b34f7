import { type Call, textOf } from '../call.ts'
import type { Change, Repository } from '../workspace.ts'
import { chosenBy, edited, pathsOf, withChanges, withStashes, type Work } from './state.ts'

/** The position of the stash that `stash@{2}` or `2` names. With no operand it is the newest. */
export function stashIndex({ operands: [name] }: Call): number | undefined {
  const digits = name ? /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d+)|stash)$/.exec(textOf(name) ?? '') : []
  return digits ? Number(digits[1] ?? digits[2] ?? 0) : undefined
}

export function afterStash(call: Call, work: Work, repository: Repository): Work {
  const action = call.name.slice('git stash '.length)
  if (action === 'push' || action === 'save') return afterStashPush(call, work, repository)
  if (action === 'clear') return withStashes(work, [])
  if (!['apply', 'pop', 'drop'].includes(action)) return work

  const index = stashIndex(call)
  const entry = index === undefined ? undefined : work.stashes()[index]
  if (!entry) return work
  if (action === 'apply')
    return withStashes({ ...work, applies: true }, work.stashes().with(index!, { ...entry, applied: true }))
  const dropped = withStashes(work, work.stashes().toSpliced(index!, 1))
  if (action === 'drop' && !entry.applied) return dropped
  const restored = entry.changes ?? repository.stashedFiles(entry.stored!).map((path) => edited(path, false))
  return withChanges(dropped, [
    ...work.changes(),
    ...restored.map((change) => (change.untracked ? change : edited(change.path, false))),
  ])
}

function afterStashPush(call: Call, work: Work, repository: Repository): Work {
  const pathspecs = call.name === 'git stash push' ? call.operands : []
  if (call.has('patch') || pathspecs.some(({ kind }) => kind === 'unknown')) return work
  const chosen = chosenBy(call, pathspecs, repository)
  const eligible = ({ staged, unstaged, untracked }: Change) =>
    call.has('staged') ? staged && !unstaged : !untracked || call.has('include-untracked', 'all')
  const changes = work.changes().filter((change) => chosen(change) && eligible(change))
  const left = work.changes().filter((change) => !chosen(change) || !eligible(change))
  const stashedIgnored = call.has('all') ? chosen : work.stashedIgnored
  const next = { ...withChanges(work, left), stashedIgnored, savedBy: call.invocation }
  return changes.length > 0
    ? withStashes(next, [{ subject: pathsOf(changes).join(' '), changes }, ...work.stashes()])
    : next
}

/** What was put back from a stash is overwritten, so the stash is its only home again. */
export function withoutApplied(work: Work): Work {
  return work.applies
    ? withStashes(
        { ...work, applies: false },
        work.stashes().map((entry) => ({ ...entry, applied: false })),
      )
    : work
}
