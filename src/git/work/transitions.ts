import { type Call, textOf } from '../call.ts'
import { checkoutOperands, isSwitching } from '../checkout.ts'
import type { Outcome } from '../history.ts'
import { type Place, replayer } from '../state-before.ts'
import type { Change } from '../workspace.ts'
import { cannotFail } from './certainty.ts'
import { afterDiff } from './diffs.ts'
import { afterRefChanges } from './ref-transitions.ts'
import { afterOverwrite, afterStash } from './stash.ts'
import { chosenBy, metered, pendingEdit, unstaged, withChanges, type Work } from './state.ts'
import { currentRef, survivorsOf, tipOf, tipOfRef, withTips } from './tips.ts'

export function workBefore(call: Call, place: Place): Work {
  // In `[ -z "$(git status --porcelain)" ] && ...`, the real list decides whether the call runs at all.
  const { listings } = place.git
  if (listings.feeding(call).some(({ args }) => textOf(args[0]) === 'status')) listings.want()
  return replayed(call, place)
}

const replayed = replayer<Work>({
  initial: (repository) => ({
    changes: () => metered(repository.changes(), repository),
    stashes: () => repository.stashes().map((stored) => ({ subject: stored.subject, stored })),
    refs: new Map(),
    picked: [],
  }),
  after(call, outcome, work, place) {
    if (call.name.startsWith('git diff')) return afterDiff(call, outcome, work, place)
    if (outcome === 'failed') return work
    const done = afterSuccess(call, work, place)
    if (done === work) return work
    return isCertain(call, outcome, work, place)
      ? { ...done, lastCertain: { invocation: call.invocation, succeeded: 'yes' } }
      : either(call, outcome, work, done, place)
  },
})

/** In `git add -A && git stash; next`, the stash is certain to run because the add cannot fail. */
function isCertain(call: Call, outcome: Outcome, work: Work, place: Place): boolean {
  const { invocation } = call
  const last = work.lastCertain
  const follows =
    last && invocation.previous === last.invocation && invocation.succeeded(last.invocation) === last.succeeded
  return outcome === 'succeeded' || ((outcome === 'ran' || follows === true) && cannotFail(call, work, place))
}

/** The state after a call that may or may not have worked: what it saves is not saved, and what it removes is gone. */
function either(call: Call, outcome: Outcome, before: Work, after: Work, place: Place): Work {
  // What a forced update leaves behind was judged with that update, so one that ran is taken to have worked.
  const isForced = outcome === 'ran' && (call.name === 'git reset' || call.has('force-create'))
  const deleted = [...after.refs].filter(([, tip]) => tip.revisions.length === 0)
  const isApplying = call.name === 'git stash pop' || call.name === 'git stash apply'
  const next = {
    ...withTips(before, isForced ? [...after.refs] : deleted),
    stashes: isApplying ? before.stashes : after.stashes,
    fetched: after.fetched,
    overwritten: after.overwritten,
  }
  if (after.changes === before.changes) return next
  const identity = ({ path, staged, unstaged, untracked }: Change) => `${+staged}${+unstaged}${+untracked}${path}`
  const both = new Map([...after.changes(), ...before.changes()].map((change) => [identity(change), change]))
  return withChanges(next, [...both.values()], place)
}

function afterSuccess(call: Call, work: Work, place: Place): Work {
  if (call.is('git add')) return withChanges(work, afterAdd(call, work, place), place)
  if (call.is('git commit')) return afterCommit(call, work, place)
  if (call.is('git reset')) return afterReset(call, work, place)
  if (call.is('git restore')) return afterRestore(call, work, place)
  if (call.name.startsWith('git stash ')) return afterStash(call, work, place)
  const overwrites = isSwitching(call) && (call.has('force') || checkoutOperands(call, place.git).paths.length > 0)
  return afterRefChanges(call, overwrites ? afterOverwrite(work) : work, place)
}

const isVague = (operand: Call['operands'][number]): boolean => operand.kind === 'unknown' && !operand.glob

function afterAdd(add: Call<'git add'>, work: Work, place: Place): readonly Change[] {
  const guessed = add.has('patch', 'interactive', 'edit') || add.operands.some(isVague)
  if (guessed || (add.operands.length === 0 && !add.has('all', 'update'))) return work.changes()
  const chosen = chosenBy(add, add.operands, place)
  return work.changes().map((change) => {
    const { path, untracked, pending } = change
    if (!chosen(change) || path.endsWith('/') || (untracked && add.has('update'))) return change
    const tracked = { path, untracked: false, added: change.added || untracked, pending }
    if (!add.has('intent-to-add')) return { ...tracked, staged: true, unstaged: false }
    return untracked ? { ...tracked, staged: false, unstaged: true, intended: true } : change
  })
}

function afterCommit(commit: Call<'git commit'>, work: Work, place: Place): Work {
  if (commit.has('patch', 'interactive') || commit.operands.some(isVague)) return work
  const named = commit.operands.length > 0
  const chosen = chosenBy(commit, commit.operands, place)
  const isWhole = (change: Change) => !change.untracked && (named ? chosen(change) : commit.has('all'))
  const isTaken = (change: Change) => isWhole(change) || (change.staged && (!named || commit.has('include')))
  const left = work.changes().flatMap((change) => {
    if (!isTaken(change)) return [change]
    return change.unstaged && !isWhole(change) ? [unstaged({ ...change, added: false })] : []
  })
  const next = { ...withChanges(work, left, place), savedBy: commit.invocation }
  const ref = currentRef(commit, place)
  if (ref === undefined) return next
  const { revisions, commits } = tipOfRef(ref, work)
  const taken = work.changes().filter(isTaken)
  const latest = commit.has('amend') ? [...(commits.at(-1) ?? []), ...taken] : taken
  const earlier = commit.has('amend') ? commits.slice(0, -1) : commits
  return withTips(next, [[ref, { revisions, commits: [...earlier.slice(-MAX_COMMITS), latest] }]])
}

const MAX_COMMITS = 100

const unstage = (work: Work, chosen: (change: Change) => boolean): readonly Change[] =>
  work.changes().map((change) => ((change.staged || change.intended) && chosen(change) ? unstaged(change) : change))

function afterRestore(restore: Call<'git restore'>, work: Work, place: Place): Work {
  if (!restore.has('staged') || restore.has('worktree')) return afterOverwrite(work)
  return withChanges(work, unstage(work, chosenBy(restore, restore.operands, place)), place)
}

function afterReset(reset: Call<'git reset'>, work: Work, place: Place): Work {
  if (reset.has('patch')) return work
  if (reset.has('keep', 'merge')) return afterRefChanges(reset, work, place)
  if (reset.has('hard')) {
    const untracked = work.changes().filter((change) => change.untracked)
    const cleared = { ...withChanges(afterOverwrite(work), untracked, place), savedBy: reset.invocation }
    return afterRefChanges(reset, cleared, place)
  }
  const { repository } = place
  const target = tipOf(reset.parsed.separator === 0 ? undefined : textOf(reset.operands[0]), reset, work, place)
  const commit = target.revisions[0] && repository.commitOf(target.revisions[0])
  const paths = reset.operands.slice(commit ? 1 : 0)
  const changes = reset.has('soft') ? work.changes() : unstage(work, chosenBy(reset, paths, place))
  const ref = currentRef(reset, place)
  if (!commit || paths.length > 0 || ref === undefined) return withChanges(work, changes, place)

  // The commits that the branch leaves behind now live only as changes.
  const { revisions, commits } = tipOfRef(ref, work)
  const next = withTips(work, [[ref, target]])
  const older = revisions.filter((revision) => repository.commitsOnlyIn(revision, survivorsOf(next.refs)).length > 0)
  const added = new Set(older.flatMap((revision) => repository.addedFiles(commit, revision)))
  const undone = [
    ...older
      .flatMap((revision) => repository.changedFiles(commit, revision))
      .map((path) => ({ ...pendingEdit(path, true), added: added.has(path) })),
    ...commits
      .slice(target.commits.length)
      .flat()
      .map((change) => ({ ...change, staged: true })),
  ]
  return withChanges(next, [...changes, ...(reset.has('soft') ? undone : undone.map(unstaged))], place)
}
