import { type Answer, answerOf, equals, templateOf } from '../../analysis/index.ts'
import { type Call, type CallNamed, textOf } from '../call.ts'
import { branchBefore, checkoutOperands } from '../checkout.ts'
import type { GitContext } from '../git-context.ts'
import { isFalse } from '../settings.ts'
import type { Repository } from '../workspace.ts'
import { resetTarget, workBefore } from './transitions.ts'
import type { Loss } from './loss.ts'
import { cleaned, overwrite, overwriteAll } from './lost-files.ts'
import { refsBefore } from './refs.ts'
import { stashIndex } from './stash.ts'
import { pathsOf } from './state.ts'

export const discarding = [
  'git reset',
  'git checkout',
  'git restore',
  'git switch',
  'git clean',
  'git stash drop',
  'git stash clear',
  'git branch',
] as const

export type Discarding = CallNamed<(typeof discarding)[number]>

/** Whether the call is of a form that destroys, whatever the repository holds. */
export function destroys(call: Discarding, git: GitContext): Answer {
  switch (call.name) {
    case 'git reset':
      return call.flag('hard')
    case 'git checkout':
      return answerOf(!call.has('patch') && (call.has('force') || checkoutOperands(call, git).paths.length > 0))
    case 'git restore':
      return answerOf(!call.has('patch') && (call.has('worktree') || !call.has('staged')))
    case 'git switch':
      return answerOf(call.has('force', 'discard-changes'))
    case 'git clean':
      if (call.has('interactive')) return 'no'
      return isFalse(git.setting(call.globals, 'clean.requireforce')) ? 'yes' : call.flag('force')
    case 'git branch':
      return answerOf(!call.has('remotes') && (call.has('force-delete') || (call.has('delete') && call.has('force'))))
    case 'git stash drop':
    case 'git stash clear':
      return 'yes'
  }
}

/** What a call that `destroys` would take with it. */
export function lossesOf(call: Discarding, repository: Repository, git: GitContext): readonly Loss[] {
  switch (call.name) {
    case 'git reset':
      if (isRefused(call, repository, git)) return []
      return [...overwriteAll(call, resetTarget(call, git), repository, git), ...leftBehind(call, repository, git)]
    case 'git checkout': {
      const { revision, paths } = checkoutOperands(call, git)
      if (paths.length === 0) return overwriteAll(call, textOf(revision), repository, git)
      return overwrite(
        call,
        { pathspecs: paths, source: textOf(revision), index: revision !== undefined },
        repository,
        git,
      )
    }
    case 'git restore': {
      if (call.operands.length === 0 && !call.has('pathspec-from-file')) return []
      const source = textOf(call.option('source')?.value)
      return overwrite(call, { pathspecs: call.operands, source, index: call.has('staged') }, repository, git)
    }
    case 'git switch':
      return overwriteAll(call, textOf(call.operands[0]), repository, git)
    case 'git clean':
      return cleaned(call, repository, git)
    case 'git branch':
      return deletedBranches(call, repository, git)
    case 'git stash drop':
    case 'git stash clear':
      return droppedStashes(call, repository, git)
  }
}

/** Git refuses a revision that does not exist. Any earlier command might have fetched or made it. */
function isRefused(reset: Call<'git reset'>, repository: Repository, git: GitContext): boolean {
  const { start, previous } = reset.invocation
  const target = start === 0 && !previous && reset.operands.length > 0 ? resetTarget(reset, git) : undefined
  return target !== undefined && /^[\w./-]+$/.test(target) && !repository.commitOf(target)
}

/** The commits that `git reset --hard` moves the branch away from. */
function leftBehind(reset: Call<'git reset'>, repository: Repository, git: GitContext): Loss[] {
  const branch = textOf(branchBefore(reset, git))
  const target = resetTarget(reset, git)
  if (branch === undefined || target === branch) return []
  const { committed } = workBefore(reset, repository, git)
  const { saved, deleted, fetched } = refsBefore(reset, repository, git)
  if (committed.length > 0 && !saved.includes(branch)) return [{ kind: 'elsewhere', paths: pathsOf(committed) }]
  // Git refuses a revision that does not exist.
  if (target !== undefined && !fetched && !repository.commitOf(target)) return []
  const commits = repository.commitsOnlyIn(branch, {
    dropped: [branch, ...deleted].map((name) => `refs/heads/${name}`),
    kept: target ? [target, ...saved] : saved,
  })
  return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
}

function deletedBranches(call: Call<'git branch'>, repository: Repository, git: GitContext): Loss[] {
  const current = templateOf(branchBefore(call, git))
  const { saved, deleted, renamed } = refsBefore(call, repository, git)
  // `@{-1}` stands for a branch that was checked out earlier.
  const earlier = call.operands.flatMap((operand) => /^@\{-\d+\}$/.exec(templateOf(operand)) ?? [])
  const tips = earlier.map((revision) => repository.commitOf(revision))
  const named = (branch: string) =>
    call.operands.some((operand) => equals(operand, renamed.get(branch) ?? branch) !== 'no') ||
    tips.some((tip) => tip === repository.commitOf(`refs/heads/${branch}`))
  const branches = repository.branches().filter((branch) => branch !== current && named(branch))
  return branches.flatMap((branch) => {
    const commits = repository.commitsOnlyIn(`refs/heads/${branch}`, {
      dropped: [...branches, ...deleted].map((name) => `refs/heads/${name}`),
      kept: [current, ...saved],
    })
    return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
  })
}

function droppedStashes(call: Call, repository: Repository, git: GitContext): Loss[] {
  const work = workBefore(call, repository, git)
  const only = call.name === 'git stash drop' ? stashIndex(call) : undefined
  const names = work.stashes().flatMap(({ subject, stored, applied }, index) => {
    const safe = index !== (only ?? index) || applied || (stored && repository.holds(stored))
    return safe ? [] : `stash@{${index}} (${subject})`
  })
  return names.length > 0 ? [{ kind: 'stashes', names }] : []
}
