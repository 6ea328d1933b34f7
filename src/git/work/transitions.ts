import { type Call, textOf } from '../call.ts'
import { branchBefore, checkoutOperands } from '../checkout.ts'
import { replayer } from '../state-before.ts'
import type { GitContext } from '../git-context.ts'
import type { Change, Repository } from '../workspace.ts'
import { afterStash, withoutApplied } from './stash.ts'
import { chosenBy, edited, pathsOf, withChanges, type Work } from './state.ts'

export const workBefore = replayer<Work>({
  initial: (repository) => ({
    changes: () => repository.changes(),
    stashes: () => repository.stashes().map((stored) => ({ subject: stored.subject, stored })),
    committed: [],
  }),
  after(call, work, repository, git) {
    if (call.is('git add')) return withChanges(work, afterAdd(call, work, repository))
    if (call.is('git commit')) return afterCommit(call, work, repository)
    if (call.is('git reset')) return afterReset(call, work, repository, git)
    if (call.is('git restore')) return afterRestore(call, work, repository)
    if (call.is('git checkout') && checkoutOperands(call, git).paths.length > 0) return withoutApplied(work)
    // A commit stays behind on its branch, or now has a copy.
    if (['git checkout', 'git switch', 'git push'].includes(call.name)) return { ...work, committed: [] }
    return call.name.startsWith('git stash ') ? afterStash(call, work, repository) : work
  },
})

/** The revision that `git reset` moves to, with `HEAD` read as the branch that is checked out by then. */
export function resetTarget(reset: Call<'git reset'>, git: GitContext): string | undefined {
  const [operand] = reset.parsed.separator === 0 ? [] : reset.operands
  const branch = textOf(branchBefore(reset, git)) ?? 'HEAD'
  return (operand ? textOf(operand) : 'HEAD')?.replace(/^(?:HEAD|@(?!\{))(?![\w/.-])|^(?=@\{[up])/, () => branch)
}

function afterAdd(add: Call<'git add'>, work: Work, repository: Repository): readonly Change[] {
  const guessed = add.has('patch', 'interactive', 'edit') || add.operands.some(({ kind }) => kind === 'unknown')
  if (guessed || (add.operands.length === 0 && !add.has('all', 'update'))) return work.changes()
  const chosen = chosenBy(add, add.operands, repository)
  return work.changes().map((change) => {
    if (!chosen(change) || (change.untracked && add.has('update'))) return change
    if (add.has('intent-to-add')) return change.untracked ? edited(change.path, false) : change
    return { ...edited(change.path, true), added: change.added || change.untracked }
  })
}

function afterCommit(commit: Call<'git commit'>, work: Work, repository: Repository): Work {
  const named = commit.operands.length > 0
  const chosen = chosenBy(commit, commit.operands, repository)
  const whole = (change: Change) => !change.untracked && (named ? chosen(change) : commit.has('all'))
  const taken = (change: Change) => whole(change) || (change.staged && (!named || commit.has('include')))
  const left = work.changes().flatMap((change) => {
    if (!taken(change)) return [change]
    return change.unstaged && !whole(change) ? [edited(change.path, false)] : []
  })
  return {
    ...withChanges(work, left),
    committed: [...work.committed, ...work.changes().filter(taken)],
    savedBy: commit.invocation,
  }
}

function unstage(work: Work, chosen: (change: Change) => boolean): readonly Change[] {
  return work.changes().map((change) => {
    if (!change.staged || !chosen(change)) return change
    return change.added ? { ...change, staged: false, unstaged: false, untracked: true } : edited(change.path, false)
  })
}

function afterRestore(restore: Call<'git restore'>, work: Work, repository: Repository): Work {
  if (!restore.has('staged') || restore.has('worktree')) return withoutApplied(work)
  return withChanges(work, unstage(work, chosenBy(restore, restore.operands, repository)))
}

function afterReset(reset: Call<'git reset'>, work: Work, repository: Repository, git: GitContext): Work {
  if (reset.has('keep', 'merge', 'patch')) return work
  if (reset.has('hard')) {
    const untracked = work.changes().filter((change) => change.untracked)
    return { ...withChanges(withoutApplied(work), untracked), savedBy: reset.invocation }
  }
  const target = resetTarget(reset, git)
  const commit = target === undefined ? undefined : repository.commitOf(target)
  const paths = reset.operands.slice(commit !== undefined && reset.parsed.separator !== 0 ? 1 : 0)
  const changes = reset.has('soft') ? work.changes() : unstage(work, chosenBy(reset, paths, repository))
  if (commit === undefined || paths.length > 0 || reset.operands.length === 0) return withChanges(work, changes)

  // The commits that the branch leaves behind now live only as changes.
  const branch = textOf(branchBefore(reset, git)) ?? 'HEAD'
  const older =
    work.committed.length === 0 &&
    repository.commitsOnlyIn(branch, { dropped: [`refs/heads/${branch}`], kept: [commit] }).length > 0
  const undone = older ? repository.changedFiles(commit, branch) : pathsOf(work.committed)
  return { ...withChanges(work, [...changes, ...undone.map((path) => edited(path, reset.has('soft')))]), committed: [] }
}
