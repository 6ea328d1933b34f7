import { type Answer, joinValues, resolvePath, type Value, valueOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { checkoutOperands, isSwitching } from '../checkout.ts'
import type { GitContext } from '../git-context.ts'
import { isDeletion, refspecsOf } from '../push.ts'
import { isFalse } from '../settings.ts'
import type { Place } from '../state-before.ts'
import { cleanedBy } from './cleaning.ts'
import { lostUnder } from './deleted-work.ts'
import { expandGlobs } from './globs.ts'
import { unprotectedBy } from './leases.ts'
import type { Loss } from './loss.ts'
import { editsInSubmodules, ignoredInTheWayOf, overwrittenBy } from './lost-files.ts'
import { defaultBranchDeletedBy, leftBehindBy, leftDetachedBy, lostStashes, stashesDroppedBy } from './lost-refs.ts'
import { overwriteOf } from './overwrites.ts'
import { refUpdatesOf } from './ref-updates.ts'
import { chosenBy, pathIn } from './state.ts'

/** One way in which the words of a call may destroy work. */
export interface Threat {
  /** To destroy is the call's purpose, so it is asked about even where the repository cannot be read. */
  readonly isDeliberate: boolean
  losses(place: Place): readonly Loss[]
}

const deliberate = (losses: Threat['losses']): Threat => ({ isDeliberate: true, losses })
const incidental = (losses: Threat['losses']): Threat => ({ isDeliberate: false, losses })

/** Finding them starts no process. */
export function threatsOf(call: Call, git: GitContext): Threat[] {
  if (call.is('git push')) return byPush(call, git)
  if (call.is('git clean')) return cleans(call, git) ? [deliberate((place) => cleanedBy(call, place))] : []
  if (call.is('git worktree remove')) return call.has('force') ? [incidental((place) => inWorktrees(call, place))] : []
  if (call.name.startsWith('git submodule ')) {
    return call.has('force', 'f') ? [deliberate((place) => inSubmodules(call, place))] : []
  }
  const stashes = stashesDroppedBy(call)
  if (stashes !== undefined) {
    if (call.operands.some(({ kind }) => kind === 'unknown')) git.listings.want()
    return [{ isDeliberate: call.name.startsWith('git stash'), losses: (place) => lostStashes(call, stashes, place) }]
  }
  return [...toFiles(call, git), ...toRefs(call, git)]
}

/** Whether an unknown word may make a call destroy that otherwise does not: `git reset $MODE`, `git checkout "$name"`. */
export function mayThreaten(call: Call): Answer {
  const hasUnknownWord = call.parsed.uncertain.length > 0 && !call.has('create', 'staged', 'soft', 'list')
  return hasUnknownWord && /^git (reset|clean|checkout|rm)$/.test(call.name) ? 'maybe' : 'no'
}

function toFiles(call: Call, git: GitContext): Threat[] {
  const overwrite = overwriteOf(call, git)
  if (overwrite) return [{ isDeliberate: !overwrite.aborts, losses: (place) => overwrittenBy(call, overwrite, place) }]
  const revision = isSwitching(call) ? checkoutOperands(call, git).revision : integratedBy(call)
  const overwritesIgnored = !call.parsed.options.findLast(({ name }) => name === 'overwrite-ignore')?.negated
  return revision && overwritesIgnored && !call.has('continue', 'quit')
    ? [incidental((place) => ignoredInTheWayOf(call, revision, place))]
    : []
}

/** Of what a pull brings, only the part that an earlier fetch has seen can be known. */
function integratedBy({ name, operands }: Call): Value | undefined {
  if (!/^git (merge|pull|rebase)$/.test(name)) return undefined
  const named = name === 'git pull' ? operands[1] && joinValues(operands.slice(0, 2), '/') : operands[0]
  return named ?? valueOf('@{upstream}')
}

function toRefs(call: Call, git: GitContext): Threat[] {
  const updates = refUpdatesOf(call, git)
  const threats = isSwitching(call) ? [incidental((place) => leftDetachedBy(call, place))] : []
  if (!updates.some(({ forced }) => forced)) return threats
  if (updates.some(({ ref, to }) => ref.kind === 'unknown' || to?.kind === 'unknown')) git.listings.want()
  // Scripts move tags, and make branches with `-B` or `-M`, whether or not one of that name exists.
  const isDeliberate = call.name === 'git branch' && updates.some(({ to, forced }) => forced && !to)
  return [...threats, { isDeliberate, losses: (place) => leftBehindBy(call, updates, place) }]
}

function byPush(push: Call<'git push'>, git: GitContext): Threat[] {
  const deletions = refspecsOf(push, git).filter(isDeletion)
  if (deletions.some(({ destination }) => destination.kind === 'unknown')) git.listings.want()
  const deleted = (place: Place) => {
    // One unknown name is far more often the branch that was just merged than any other.
    const updates = refUpdatesOf(push, git).filter(({ ref, argument }) => ref.kind === 'known' || argument?.spread)
    return [...defaultBranchDeletedBy(push, place), ...leftBehindBy(push, updates, place)]
  }
  return [
    ...(deletions.length > 0 || push.has('prune') ? [incidental(deleted)] : []),
    ...(push.has('force-with-lease') ? [incidental((place) => unprotectedBy(push, place))] : []),
  ]
}

function cleans(clean: Call<'git clean'>, git: GitContext): boolean {
  if (clean.has('interactive')) return !clean.invocation.inheritsInput
  return clean.has('force') || isFalse(git.setting(clean.globals, 'clean.requireforce'))
}

function inSubmodules(call: Call, place: Place): Loss[] {
  const isChosen = chosenBy(call, call.operands, place)
  const chosen = place.repository.submodules().filter((path) => isChosen({ path: pathIn(place.repository, path)! }))
  return editsInSubmodules(chosen, call.name === 'git submodule deinit', call, place)
}

/** Git also takes the last part of a worktree's path for its name. */
function inWorktrees(call: Call, { repository, git }: Place): Loss[] {
  const worktrees = repository.worktrees()
  return expandGlobs(call.operands, call.invocation.cwd, git.workspace).flatMap((operand) => {
    const path = textOf(resolvePath(operand, call.globals.directory))
    const isNamed = (worktree: string) =>
      path === undefined || worktree === repository.realPath(path) || worktree.endsWith(`/${textOf(operand)}`)
    return worktrees.filter(isNamed).flatMap((worktree) => lostUnder(worktree, () => true, call, git))
  })
}
