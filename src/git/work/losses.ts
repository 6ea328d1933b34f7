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
export function destroys(call: Discarding, scene: GitContext): Answer {
  switch (call.name) {
    case 'git reset':
      return call.flag('hard')
    case 'git checkout':
      return answerOf(!call.has('patch') && (call.has('force') || checkoutOperands(call, scene).paths.length > 0))
    case 'git restore':
      return answerOf(!call.has('patch') && (call.has('worktree') || !call.has('staged')))
    case 'git switch':
      return answerOf(call.has('force', 'discard-changes'))
    case 'git clean':
      if (call.has('interactive')) return 'no'
      return isFalse(scene.setting(call.preamble, 'clean.requireforce')) ? 'yes' : call.flag('force')
    case 'git branch':
      return answerOf(!call.has('remotes') && (call.has('force-delete') || (call.has('delete') && call.has('force'))))
    case 'git stash drop':
    case 'git stash clear':
      return 'yes'
  }
}

/** What a call that `destroys` would take with it. */
export function lossesOf(call: Discarding, repository: Repository, scene: GitContext): readonly Loss[] {
  switch (call.name) {
    case 'git reset':
      if (isRefused(call, repository, scene)) return []
      return [
        ...overwriteAll(call, resetTarget(call, scene), repository, scene),
        ...leftBehind(call, repository, scene),
      ]
    case 'git checkout': {
      const { revision, paths } = checkoutOperands(call, scene)
      if (paths.length === 0) return overwriteAll(call, textOf(revision), repository, scene)
      return overwrite(
        call,
        { pathspecs: paths, source: textOf(revision), index: revision !== undefined },
        repository,
        scene,
      )
    }
    case 'git restore': {
      if (call.operands.length === 0 && !call.has('pathspec-from-file')) return []
      const source = textOf(call.option('source')?.value)
      return overwrite(call, { pathspecs: call.operands, source, index: call.has('staged') }, repository, scene)
    }
    case 'git switch':
      return overwriteAll(call, textOf(call.operands[0]), repository, scene)
    case 'git clean':
      return cleaned(call, repository, scene)
    case 'git branch':
      return deletedBranches(call, repository, scene)
    case 'git stash drop':
    case 'git stash clear':
      return droppedStashes(call, repository, scene)
  }
}

/** Git refuses a revision that does not exist. Any earlier command might have fetched or made it. */
function isRefused(reset: Call<'git reset'>, repository: Repository, scene: GitContext): boolean {
  const { start, previous } = reset.invocation
  const target = start === 0 && !previous && reset.operands.length > 0 ? resetTarget(reset, scene) : undefined
  return target !== undefined && /^[\w./-]+$/.test(target) && !repository.commitOf(target)
}

/** The commits that `git reset --hard` moves the branch away from. */
function leftBehind(reset: Call<'git reset'>, repository: Repository, scene: GitContext): Loss[] {
  const branch = textOf(branchBefore(reset, scene))
  const target = resetTarget(reset, scene)
  if (branch === undefined || target === branch) return []
  const { committed } = workBefore(reset, repository, scene)
  const { saved, deleted, fetched } = refsBefore(reset, repository, scene)
  if (committed.length > 0 && !saved.includes(branch)) return [{ kind: 'elsewhere', paths: pathsOf(committed) }]
  // Git refuses a revision that does not exist.
  if (target !== undefined && !fetched && !repository.commitOf(target)) return []
  const commits = repository.commitsOnlyIn(branch, [branch, ...deleted], target ? [target, ...saved] : saved)
  return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
}

function deletedBranches(call: Call<'git branch'>, repository: Repository, scene: GitContext): Loss[] {
  const current = templateOf(branchBefore(call, scene))
  const { saved, deleted, renamed } = refsBefore(call, repository, scene)
  // `@{-1}` stands for a branch that was checked out earlier.
  const earlier = call.operands.flatMap((operand) => /^@\{-\d+\}$/.exec(templateOf(operand)) ?? [])
  const tips = earlier.map((revision) => repository.commitOf(revision))
  const named = (branch: string) =>
    call.operands.some((operand) => equals(operand, renamed.get(branch) ?? branch) !== 'no') ||
    tips.some((tip) => tip === repository.commitOf(`refs/heads/${branch}`))
  const branches = repository.branches().filter((branch) => branch !== current && named(branch))
  return branches.flatMap((branch) => {
    const commits = repository.commitsOnlyIn(`refs/heads/${branch}`, [...branches, ...deleted], [current, ...saved])
    return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
  })
}

function droppedStashes(call: Call, repository: Repository, scene: GitContext): Loss[] {
  const work = workBefore(call, repository, scene)
  const only = call.name === 'git stash drop' ? stashIndex(call) : undefined
  const names = work.stashes().flatMap(({ subject, stored, applied }, index) => {
    const safe = index !== (only ?? index) || applied || (stored && repository.holds(stored))
    return safe ? [] : `stash@{${index}} (${subject})`
  })
  return names.length > 0 ? [{ kind: 'stashes', names }] : []
}
