import { templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { isSwitching } from '../checkout.ts'
import { isTrue } from '../settings.ts'
import type { Place } from '../state-before.ts'
import { refUpdatesOf } from './ref-updates.ts'
import { stashIndex } from './stash.ts'
import { chosenBy, pathsOf, type Work } from './state.ts'
import { currentRef, tipOf } from './tips.ts'

/**
 * Whether the repository's state rules out the everyday causes of failure, so that `git stash; git reset --hard` is as
 * safe as it is with `&&`. A push, a rebase and a cherry-pick can always fail.
 */
export function cannotFail(call: Call, work: Work, place: Place): boolean {
  const isLocked = place.git.workspace?.exists(`${place.repository.gitDir}/index.lock`)
  if (isLocked || call.parsed.uncertain.length > 0) return false
  if (call.name === 'git stash push' || call.name === 'git stash save') return canStash(call, work, place)
  if (call.name === 'git stash pop' || call.name === 'git stash apply') return canApply(call, work, place)
  if (call.is('git add')) return namesChanges(call, work, place, true)
  if (call.is('git commit')) return canCommit(call, work, place)
  if (call.is('git merge')) return canMerge(call, work, place)
  if (call.name === 'git branch' || call.name === 'git tag' || isSwitching(call)) return namesAreFree(call, work, place)
  return call.name === 'git reset' || call.name === 'git restore'
}

const hasConflict = (work: Work): boolean => work.changes().some(({ conflicted }) => conflicted)

const hasHook = ({ repository }: Place, ...names: string[]): boolean =>
  names.some((name) => repository.hooks(name).length > 0)

/** One pathspec that matches no file makes git refuse them all. */
function namesChanges(call: Call, work: Work, place: Place, untrackedToo: boolean): boolean {
  return call.operands.every((operand) => {
    if (/^(\.|:\/)$/.test(templateOf(operand))) return true
    const chosen = chosenBy(call, [operand], place)
    return work.changes().some((change) => (untrackedToo || !change.untracked) && chosen(change))
  })
}

function canStash(call: Call, work: Work, place: Place): boolean {
  if (!place.repository.commitOf('HEAD') || work.changes().some(({ conflicted, intended }) => conflicted || intended)) {
    return false
  }
  return call.name === 'git stash save' || namesChanges(call, work, place, call.has('include-untracked', 'all'))
}

function canApply(call: Call, work: Work, { repository }: Place): boolean {
  const entry = work.stashes()[stashIndex(call) ?? -1]
  if (!entry || work.refs.size > 0 || work.fetched || hasConflict(work)) return false
  const { stored } = entry
  const since = stored ? repository.changedFiles(`${stored.id}^`, 'HEAD') : []
  const inTheWay = new Set([...pathsOf(work.changes()), ...since])
  return !(stored ? repository.stashedFiles(stored) : pathsOf(entry.changes!)).some((path) => inTheWay.has(path))
}

function canCommit(call: Call<'git commit'>, work: Work, place: Place): boolean {
  const hooks = ['prepare-commit-msg', ...(call.has('no-verify') ? [] : ['pre-commit', 'commit-msg'])]
  const signs = call.has('gpg-sign') || isTrue(place.git.setting(call.globals, 'commit.gpgsign'))
  const hasMessage =
    call.uses('message').some(({ value }) => value && /\S/.test(templateOf(value))) || call.has('amend')
  if (!hasMessage || signs || hasHook(place, ...hooks) || (hasConflict(work) && !call.has('all'))) return false
  return namesChanges(call, work, place, false) && place.repository.hasIdentity()
}

/** A fast-forward, or a merge of two sides that changed different files, with no change in the way. */
function canMerge(call: Call<'git merge'>, work: Work, place: Place): boolean {
  const { repository } = place
  const [ours, theirs] = ['HEAD', textOf(call.operands[0])].map((name) => tipOf(name, call, work, place).revisions)
  if (call.operands.length !== 1 || ours!.length !== 1 || theirs!.length !== 1 || repository.isMidOperation())
    return false
  const base = repository.mergeBase(ours![0]!, theirs![0]!)
  if (base === undefined) return false
  const arriving = new Set(repository.changedFiles(base, theirs![0]!))
  if (work.changes().some(({ path, staged }) => staged || arriving.has(path))) return false
  const isFastForward = base === repository.commitOf(ours![0]!) && !work.refs.has(currentRef(call, place)!)
  if (isFastForward && !call.parsed.options.some(({ negated }) => negated)) return true
  if (call.has('ff-only') || hasHook(place, 'pre-merge-commit', 'prepare-commit-msg', 'commit-msg')) return false
  return !repository.changedFiles(base, ours![0]!).some((path) => arriving.has(path))
}

function namesAreFree(call: Call, work: Work, place: Place): boolean {
  return refUpdatesOf(call, place.git).every(({ ref, to, forced }) => {
    const name = textOf(ref)
    if (forced || !to || name === undefined) return true
    return work.refs.has(name) ? work.refs.get(name)!.revisions.length === 0 : !place.repository.commitOf(name)
  })
}
