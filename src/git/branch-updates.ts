import { type Answer, anyOf, type Argument, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type CallNamed, textOf } from './call.ts'
import { type ApiCall, endpointOf, fieldsOf, methodOf } from './gh-api.ts'
import type { GitContext } from './git-context.ts'
import { isDeletion, mirrorSetting, prunedAmong, type Push, pushedRefs, refspecsOf, shortBranch } from './push.ts'
import { type RefUpdate, refUpdatesOf } from './work/ref-updates.ts'
import { currentRef } from './work/tips.ts'

type Updating = CallNamed<'git push' | 'git branch' | 'git update-ref' | 'gh api'>

/** A branch that a call overwrites or deletes. */
export interface BranchUpdate {
  readonly branch: Value
  readonly action: 'forces' | 'deletes' | 'replaces'
  readonly maybe?: boolean
  readonly argument?: Argument | undefined
}

/** A quick test that spares an ordinary push the work of `destructiveUpdates`. */
export function mayDestroy(call: Updating, git: GitContext): boolean {
  if (call.name === 'gh api') return byApi(call, git).length > 0
  if (call.name === 'git update-ref') return true
  if (call.name === 'git branch') {
    const replaces = call.has('force-move', 'force-copy') || (call.has('copy') && call.has('force'))
    return (replaces || call.has('delete', 'force-delete', 'move')) && !call.has('remotes')
  }
  if (call.name !== 'git push') return false
  if (call.has('force', 'force-with-lease', 'mirror', 'prune') || mirrorSetting(call, git)) return true
  return refspecsOf(call, git).some((refspec) => refspec.forced === 'yes' || isDeletion(refspec))
}

/** A mirror or a prune also hits branches that only the remote has. Of those, `presumed` are taken to exist. */
export function destructiveUpdates(
  call: Updating,
  git: GitContext,
  presumed: readonly string[],
): readonly BranchUpdate[] {
  if (call.name === 'gh api') return byApi(call, git)

  if (call.name !== 'git push') return refUpdatesOf(call, git).flatMap((update) => locally(update, call, git))
  if (call.has('mirror') || mirrorSetting(call, git)) {
    return presumed.map((name) => ({ branch: valueOf(name), action: 'forces' }))
  }
  const forces = forcedByOptions(call)
  const pushed = pushedRefs(call, git).flatMap(({ source, branch, forced, argument }): BranchUpdate[] => {
    const answer = source ? anyOf([forced, forces(branch)]) : 'yes'
    return answer === 'no'
      ? []
      : [{ branch, action: source ? 'forces' : 'deletes', maybe: answer === 'maybe', argument }]
  })
  const pruned = prunedAmong(presumed, call, git)
  return [
    ...pushed,
    ...pruned.map((name) => ({ branch: valueOf(name), action: 'deletes', maybe: name.includes('*') }) as const),
  ]
}

export const BRANCH_ENDPOINT = /\/git\/refs\/heads\/(.+)|\/branches\/(.+)\/rename$/

/** GitHub's API deletes, forces and renames branches too. */
function byApi(call: ApiCall, git: GitContext): BranchUpdate[] {
  const [, ref, renamed] = BRANCH_ENDPOINT.exec(endpointOf(call)) ?? []
  const forces =
    ref !== undefined && fieldsOf(call, git).some(({ name, value }) => name === 'force' && textOf(value) === 'true')
  const name = forces || textOf(methodOf(call))?.toUpperCase() === 'DELETE' ? ref : renamed
  if (name === undefined) return []
  return [
    { branch: valueOf(name.replace(/%2F/gi, '/')), action: forces ? 'forces' : 'deletes', argument: call.operands[0] },
  ]
}

/** To make a branch, or to move it forward, harms nothing. */
function locally({ ref, to, forced, argument }: RefUpdate, call: Updating, git: GitContext): BranchUpdate[] {
  const repository = git.repositoryOf(call)
  const name = textOf(ref) === 'HEAD' && repository ? currentRef(call, { repository, git }) : templateOf(ref)
  if (!name?.startsWith('refs/heads/')) return []
  const branch = { ...shortBranch(valueOf(name)), fromDisk: ref.fromDisk }
  if (!to) return [{ branch, action: 'deletes', argument }]
  if (!forced) return []
  if (!repository || branch.kind === 'unknown') return [{ branch, action: 'replaces', maybe: true, argument }]
  const old = repository.commitOf(name)
  const isForward = old === undefined || repository.mergeBase(old, templateOf(to)) === old
  return isForward ? [] : [{ branch, action: 'replaces', maybe: to.kind === 'unknown', argument }]
}

/** Whether the options force a branch. `--force-with-lease=ref` forces that ref alone. */
function forcedByOptions(push: Push): (branch: Value) => Answer {
  const leases = push.uses('force-with-lease').map(({ value }) => value)
  if (push.has('force') || leases.includes(undefined)) return () => 'yes'
  const refs = leases.map((lease) => shortBranch(valueOf(templateOf(lease!).split(':', 1)[0]!)))
  const named = new Set(refs.map(templateOf))
  const vague = refs.some(({ kind }) => kind === 'unknown')
  return (branch) => {
    if (named.has(templateOf(branch))) return 'yes'
    return vague || (branch.kind === 'unknown' && named.size > 0) ? 'maybe' : 'no'
  }
}
