import { type Answer, anyOf, type Argument, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type CallNamed, textOf } from './call.ts'
import { branchBefore } from './checkout.ts'
import { mirrorSetting, type Push, type Refspec, refspecsOf, shortBranch } from './push.ts'
import type { GitContext } from './git-context.ts'
import { mapWildcard, matchesWildcard } from './wildcard.ts'

type Updating = CallNamed<'git push' | 'git branch'>

/** A branch that a call overwrites or deletes. */
export interface BranchUpdate {
  readonly branch: Value
  readonly deletes: boolean
  readonly maybe?: boolean
  readonly argument?: Argument
}

type Forces = (branch: Value) => Answer

const EVERY_BRANCH: Refspec = { forced: 'no', source: valueOf('refs/heads/*'), destination: valueOf('refs/heads/*') }

/** A quick test that spares an ordinary push the work of `destructiveUpdates`. */
export function mayDestroy(call: Updating, git: GitContext): boolean {
  if (call.name === 'git branch') return call.has('delete', 'force-delete') && !call.has('remotes')
  if (call.has('force', 'force-with-lease', 'mirror', 'prune') || mirrorSetting(call, git)) return true
  return refspecsOf(call, git).some((refspec) => refspec.forced === 'yes' || isDeletion(refspec))
}

/** A mirror or a prune also hits branches that only the remote has. Of those, `presumed` are taken to exist. */
export function destructiveUpdates(
  call: Updating,
  git: GitContext,
  presumed: readonly string[],
): readonly BranchUpdate[] {
  if (call.name === 'git branch')
    return call.operands.map((argument) => ({ branch: argument, deletes: true, argument }))
  if (call.has('mirror') || mirrorSetting(call, git)) {
    return presumed.map((name) => ({ branch: valueOf(name), deletes: false }))
  }
  const refspecs = refspecsOf(call, git)
  const pushed = refspecs.length > 0 ? refspecs : impliedRefspecs(call, git)
  const forces = forcedByOptions(call)
  return pushed.flatMap((refspec) => [
    ...updatesBy(refspec, forces, call, git),
    ...prunedBy(refspec, call, git, presumed),
  ])
}

const isDeletion = ({ source, destination }: Refspec): boolean => textOf(source) === '' && textOf(destination) !== ''

function impliedRefspecs(push: Push, git: GitContext): readonly Refspec[] {
  if (push.has('all', 'branches')) return [EVERY_BRANCH]
  const mode = textOf(git.setting(push.globals, 'push.default'))
  if (push.has('tags', 'delete') || mode === 'nothing') return []
  if (mode === 'matching') return [EVERY_BRANCH]
  const source = branchBefore(push, git)
  const follows = mode === 'upstream' || mode === 'tracking'
  const upstream = follows ? git.setting(push.globals, `branch.${templateOf(source)}.merge`) : undefined
  return [{ forced: 'no', source, destination: upstream ?? source }]
}

function updatesBy(refspec: Refspec, forces: Forces, push: Push, git: GitContext): BranchUpdate[] {
  const deletes = isDeletion(refspec)
  return destinationsOf(refspec, push, git).flatMap((branch) => {
    const answer = deletes ? 'yes' : anyOf([refspec.forced, forces(branch)])
    return answer === 'no' ? [] : [{ branch, deletes, maybe: answer === 'maybe', argument: refspec.argument }]
  })
}

/** Whether the options force a branch. `--force-with-lease=ref` forces that ref alone. */
function forcedByOptions(push: Push): Forces {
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

function destinationsOf(refspec: Refspec, push: Push, git: GitContext): readonly Value[] {
  const source = templateOf(shortBranch(refspec.source))
  const destination = templateOf(shortBranch(refspec.destination))
  if (destination === 'HEAD' || destination === '@') return [branchBefore(push, git)]
  // A lone `:` pushes every branch that both sides have.
  if (destination === '') return destinationsOf(EVERY_BRANCH, push, git)
  if (destination === 'refs/*') return source === destination ? destinationsOf(EVERY_BRANCH, push, git) : []
  if (destination.startsWith('refs/')) return []
  if (!destination.includes('*')) return [{ ...valueOf(destination), fromDisk: refspec.argument?.fromDisk }]

  const branches = git.repositoryOf(push)?.branches() ?? []
  return branches
    .filter((branch) => matchesWildcard(source, branch))
    .map((branch) => valueOf(mapWildcard(source, destination, branch)))
}

function prunedBy(refspec: Refspec, push: Push, git: GitContext, presumed: readonly string[]): BranchUpdate[] {
  const pattern = templateOf(shortBranch(refspec.destination))
  if (!push.has('prune') || !pattern.includes('*')) return []
  const kept = destinationsOf(refspec, push, git).map(templateOf)
  return presumed
    .filter((name) => matchesWildcard(pattern, name) && !kept.includes(name))
    .map((name) => ({ branch: valueOf(name), deletes: true, maybe: name.includes('*') }))
}
