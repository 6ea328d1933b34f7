import type { Value } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { branchIn, previousBranchIn } from '../checkout.ts'
import type { Place } from '../state-before.ts'
import type { Survivors } from '../workspace.ts'
import type { Tip, Work } from './state.ts'

/** More would make a long script quadratic. A ref that is forgotten counts as it is on disk. */
const MAX_REMEMBERED = 100

/** That of a deleted ref, or of one that points nobody knows where. */
export const NOWHERE: Tip = { revisions: [], commits: [] }

const NAMESPACES = ['', 'refs/', 'refs/tags/', 'refs/heads/', 'refs/remotes/']

/** A name, then perhaps steps back along first parents. */
const REVISION = /^(.*?)((?:~\d*|\^(?![\d{]))*)$/s

/** The full name of the ref that a commit would move: a branch, or `HEAD` when it is detached. */
export function currentRef(call: Call, place: Place): string | undefined {
  const branch = textOf(branchIn(call, place))
  return branch === undefined || branch === 'HEAD' ? branch : `refs/heads/${branch}`
}

export const tipOfRef = (ref: string, { refs }: Work): Tip => refs.get(ref) ?? { revisions: [ref], commits: [] }

/** What a revision reaches when the call runs. */
export function tipOf(revision: string | undefined, call: Call, work: Work, place: Place): Tip {
  const [, given = '', steps = ''] = (revision !== undefined && revision.length < 1000 && REVISION.exec(revision)) || []
  const name = spelledOut(given, call, place)
  if (!name) return NOWHERE
  const moved = NAMESPACES.map((namespace) => work.refs.get(namespace + name)).find(Boolean)
  if (!moved) return { revisions: [name + steps], commits: [] }
  const back = (steps.match(/~\d*|\^/g) ?? []).reduce((sum, step) => sum + Number(step.slice(1) || 1), 0)
  const beyond = back - moved.commits.length
  if (beyond <= 0) return { ...moved, commits: moved.commits.slice(0, -beyond) }
  return { revisions: moved.revisions.slice(0, 1).map((base) => `${base}~${beyond}`), commits: [] }
}

/** Git refuses a revision that does not exist. Before the first commit, `HEAD` still does for `git reset --hard`. */
export function isMissing(revision: Value | undefined, call: Call, work: Work, place: Place): boolean {
  if (revision?.kind !== 'known' || revision.text === 'HEAD' || work.fetched || call.name === 'git fetch') return false
  const { revisions } = tipOf(revision.text, call, work, place)
  const exists = (name: string) => place.repository.commitOf(name) !== undefined
  return revisions.length === 1 && !exists(revisions[0]!) && !exists(`origin/${revision.text}`)
}

/** `HEAD`, `-` and `@{u}` depend on the branch that the script has checked out by then. */
function spelledOut(name: string, call: Call, place: Place): string | undefined {
  if (name === 'HEAD' || name === '@') return currentRef(call, place)
  if (name === '-' || name === '@{-1}') return textOf(previousBranchIn(call, place)) ?? '@{-1}'
  const upstream = /^(?:HEAD)?(@\{[up].*)/.exec(name)?.[1]
  const branch = upstream && textOf(branchIn(call, place))
  return upstream ? branch && branch + upstream : name
}

export function withTips(work: Work, tips: readonly (readonly [ref: string, tip: Tip])[]): Work {
  return tips.length > 0
    ? { ...work, refs: new Map([...new Map([...work.refs, ...tips])].slice(-MAX_REMEMBERED)) }
    : work
}

/** The two tips merged. */
export const joined = (one: Tip, other: Tip): Tip => ({
  revisions: [...new Set([...one.revisions, ...other.revisions])].slice(0, MAX_REMEMBERED),
  commits: [...new Set([...one.commits, ...other.commits])].slice(-MAX_REMEMBERED),
})

/** What stays reachable, given the tips of all the refs that no longer are as they are on disk. */
export function survivorsOf(refs: ReadonlyMap<string, Tip>): Survivors {
  return { dropped: [...refs.keys()], kept: [...new Set([...refs.values()].flatMap(({ revisions }) => revisions))] }
}
