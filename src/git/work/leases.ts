import { templateOf, valueOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { branchBefore } from '../checkout.ts'
import type { GitContext } from '../git-context.ts'
import {
  effectiveRefspecs,
  type Push,
  pushedRefs,
  type PushedRef,
  type Refspec,
  remoteOf,
  shortBranch,
} from '../push.ts'
import { isTrue, subsectionOf } from '../settings.ts'
import { type Place, replayer } from '../state-before.ts'
import type { Commit } from '../workspace.ts'
import type { Loss } from './loss.ts'

/** A branch that has stood at more commits than this has long forgotten the older ones. */
const MAX_REFLOG_ENTRIES = 1000

/**
 * A bare lease expects the remote's branch to be where the last fetch saw it. So after a fetch it protects nothing,
 * and the push erases commits that are known here but were never part of the local branch.
 */
export function unprotectedBy(push: Push, place: Place): Loss[] {
  const { git } = place
  const leases = push.uses('force-with-lease').map(({ value }) => value && templateOf(shortBranch(value)))
  const checksInclusion = push.has('force-if-includes') || isTrue(git.setting(push.globals, 'push.useforceifincludes'))
  if (push.has('force')) return []
  const remote = templateOf(remoteOf(push, git))
  return pushedRefs(push, git).flatMap((pushed): Loss[] => {
    const branch = textOf(pushed.branch)
    if (!pushed.source || branch === undefined) return []
    const isBare = !checksInclusion && (leases.includes(undefined) || leases.includes(branch))
    // An expected value that the script looks up says no more about what was seen than a bare lease does.
    const isLookedUp = push.uses('force-with-lease').some(({ argument }, index) => {
      const lease = leases[index]
      const isComputed = argument.kind === 'unknown' || /[$`]/.test(git.spellingOf(argument))
      return lease?.startsWith(`${branch}:`) && (isComputed || lease.endsWith(`${remote}/${branch}`))
    })
    if (!isBare && !isLookedUp) return []
    const { fetched, merged } = fetchesBefore(push, place)
    if (merged.includes(`${remote}/${branch}`)) return []
    const commits = neverHad(`refs/remotes/${remote}/${branch}`, pushed, place)
    const isUnknown = isBare && [`${remote}/${branch}`, `${remote}/*`, '*'].some((name) => fetched.includes(name))
    return commits.length > 0 || isUnknown ? [{ kind: 'unseen', branch: `${remote}/${branch}`, commits }] : []
  })
}

/** The commits of a remote-tracking branch that the pushed branch has at no time held. */
function neverHad(tracking: string, { source, branch }: PushedRef, { repository }: Place): readonly Commit[] {
  const tip = repository.commitOf(tracking)
  if (tip === undefined) return []
  const local = templateOf(shortBranch(source!))
  const refs = [`refs/heads/${templateOf(branch)}`, local === 'HEAD' ? local : `refs/heads/${local}`]
  const held = new Set(refs.flatMap((ref) => repository.reflogOf(ref).slice(0, MAX_REFLOG_ENTRIES)))
  if (held.has(tip) || repository.wasPushedFromHere(tracking)) return []
  return repository.commitsBeyond(tip, [local, ...held])
}

/** Remote-tracking branches, as `origin/main`, `origin/*` or `*`. */
interface Fetches {
  readonly fetched: readonly string[]
  /** Those that the script has taken into the current branch since it last fetched. */
  readonly merged: readonly string[]
}

const MAX_REMEMBERED = 100

const fetchesBefore = replayer<Fetches>({
  initial: () => ({ fetched: [], merged: [] }),
  after(call, outcome, state, { git }) {
    if (!/^git (fetch|pull|remote update|merge|rebase|reset)$/.test(call.name)) return state
    const isFetching = /fetch|pull|update/.test(call.name)
    const fetched = isFetching ? [...state.fetched, ...fetchedBy(call, git)].slice(-MAX_REMEMBERED) : state.fetched
    const merged = [...(isFetching ? [] : state.merged), ...(outcome === 'succeeded' ? mergedBy(call, git) : [])]
    return { fetched, merged: merged.slice(-MAX_REMEMBERED) }
  },
})

function fetchedBy(call: Call, git: GitContext): string[] {
  const [remote, ...branches] = call.operands
  if (call.name === 'git remote update' || call.has('all', 'multiple') || remote?.kind === 'unknown') return ['*']
  const name = remote ? remote.text : upstreamOf(call, git).split('/', 1)[0]
  if (branches.length === 0) return [`${name}/*`]
  return branches.map((branch) => `${name}/${textOf(shortBranch(branch))?.replace(/^\+|:.*/g, '') ?? '*'}`)
}

function mergedBy(call: Call, git: GitContext): string[] {
  const names = call.operands.map(templateOf)
  if (call.name === 'git pull') return names.length > 1 ? fetchedBy(call, git) : [upstreamOf(call, git)]
  if (!/merge|rebase|reset/.test(call.name) || call.has('abort', 'continue', 'skip')) return []
  if (names.length === 0) return call.name === 'git reset' ? [] : [upstreamOf(call, git)]
  return names.map((name) => (/^@\{u(pstream)?\}$/.test(name) ? upstreamOf(call, git) : name))
}

function upstreamOf(call: Call, git: GitContext): string {
  const branch = templateOf(branchBefore(call, git))
  const [remote, merge] = ['remote', 'merge'].map((name) => git.setting(call.globals, `branch.${branch}.${name}`))
  return `${textOf(remote) ?? 'origin'}/${merge ? templateOf(shortBranch(merge)) : branch}`
}

const ADDRESS = /[:/]|^\.|\.git$/

/**
 * The options with which git makes a forced push only if it erases nothing unseen, or `undefined` when that takes the
 * id of a commit on the remote, which is not known here. With `narrow`, they force no refspec but the given ones.
 */
export function safeLeaseFor(push: Push, git: GitContext, refspecs = effectiveRefspecs(push, git), narrow = false) {
  if (push.has('tags')) return undefined
  const options = refspecs.map((refspec) => leaseFor(refspec, push, git))
  if (options.includes(undefined)) return undefined
  const included = refspecs.filter((_, index) => options[index] === IF_INCLUDED)
  const names = included.map(({ destination }) => textOf(destination) ?? '*')
  const canName = narrow && !names.some((name) => /^(HEAD|@)$|\*/.test(name))
  const leases = canName ? names.map((name) => `--force-with-lease=${name}`) : ['--force-with-lease']
  const explicit = options.filter((option) => option !== IF_INCLUDED) as string[]
  return [...explicit, ...(included.length > 0 || refspecs.length === 0 ? [...leases, IF_INCLUDED] : [])]
}

const IF_INCLUDED = '--force-if-includes'

/** `--force-if-includes` needs a named remote, and reads the reflog of the local branch that has the remote one's name. */
function leaseFor({ source, destination }: Refspec, push: Push, git: GitContext): string | undefined {
  const repository = git.repositoryOf(push)
  const [from, to] = [source, destination].map((side) => templateOf(shortBranch(side))) as [string, string]
  const isTag = to.startsWith('refs/tags/') || (destination.kind === 'known' && repository?.commitOf(`refs/tags/${to}`))
  if (isTag) return undefined
  const given = textOf(remoteOf(push, git)) ?? ''
  const isAddress = ADDRESS.test(given)
  const isSameName = from === to || from === '' || (from === 'HEAD' && to === templateOf(branchBefore(push, git)))
  if (!isAddress && (isSameName || destination.kind === 'unknown')) return IF_INCLUDED
  if (!repository) return undefined
  const url = isAddress
    ? git.settings(push.globals, 'remote', 'url').find(({ value }) => textOf(value) === given)
    : undefined
  const branch = /^(HEAD|@)$/.test(to) ? branchBefore(push, git) : valueOf(to)
  const tracking = `refs/remotes/${url ? subsectionOf(url.key) : given}/${templateOf(branch)}`
  const id = repository.commitOf(tracking)
  const isSeen =
    id !== undefined && neverHad(tracking, { source, branch, forced: 'yes' }, { repository, git }).length === 0
  return isSeen ? `--force-with-lease=${templateOf(branch)}:${id.slice(0, 12)}` : undefined
}
