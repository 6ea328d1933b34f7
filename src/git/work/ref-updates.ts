import { type Argument, equals, mapValue, templateOf, type Value, valueOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { branchBefore, checkoutOperands, createdBy, isSwitching, type Switching } from '../checkout.ts'
import type { GitContext } from '../git-context.ts'
import { parseRefspec, prunedAmong, pushedRefs, remoteOf } from '../push.ts'

/** A ref that a call makes, moves or deletes. */
export interface RefUpdate {
  /** The full name, or `HEAD` for whatever is checked out. */
  readonly ref: Value
  /** The revision that it comes to point at. Absent when the ref is deleted. */
  readonly to?: Value
  /** Git does it even where commits are left behind. */
  readonly forced: boolean
  readonly argument?: Argument | undefined
}

const HEAD = valueOf('HEAD')

const under = (namespace: string, name: Value): Value => mapValue(name, (text) => namespace + text)
const branchRef = (name: Value): Value => under('refs/heads/', name)

/** The updates that the words of a call ask for, whatever the repository holds. */
export function refUpdatesOf(call: Call, git: GitContext): readonly RefUpdate[] {
  if (call.is('git branch')) return byBranch(call, git)
  if (call.is('git tag')) return byTag(call)
  if (call.is('git update-ref')) return byUpdateRef(call)
  if (call.is('git fetch')) return byFetch(call)
  if (call.is('git push')) return byPush(call, git)
  if (isSwitching(call)) return bySwitch(call, git)
  if (call.is('git reset')) {
    const [to] = call.parsed.separator === 0 ? [] : call.operands
    return to && call.has('hard', 'keep', 'merge') ? [{ ref: HEAD, to, forced: true }] : []
  }
  const reset = call.is('git worktree add') ? call.option('force-create')?.value : undefined
  return reset ? [{ ref: branchRef(reset), to: call.operands[1] ?? HEAD, forced: true }] : []
}

function byBranch(call: Call<'git branch'>, git: GitContext): RefUpdate[] {
  const { operands } = call
  const forced = call.has('force', 'force-delete', 'force-move', 'force-copy')
  if (operands.length === 0 || call.has('remotes')) return []
  if (call.has('delete', 'force-delete'))
    return operands.map((argument) => ({ ref: branchRef(argument), forced, argument }))
  if (call.has('move', 'force-move', 'copy', 'force-copy')) {
    const from = branchRef(operands.length > 1 ? operands[0]! : branchBefore(call, git))
    const copy = { ref: branchRef(operands.at(-1)!), to: from, forced, argument: operands.at(-1) }
    const keepsOld = call.has('copy', 'force-copy') || equals(from, templateOf(copy.ref)) === 'yes'
    return keepsOld ? [copy] : [copy, { ref: from, forced: false, argument: operands.at(-2) }]
  }
  const onlyReads = call.has('list', 'all', 'verbose', 'merged', 'no-merged', 'contains', 'points-at')
  if (onlyReads || call.has('set-upstream-to', 'unset-upstream', 'edit-description')) return []
  return [{ ref: branchRef(operands[0]!), to: operands[1] ?? HEAD, forced, argument: operands[0] }]
}

function byTag(call: Call<'git tag'>): RefUpdate[] {
  const refs = call.operands.map((name) => under('refs/tags/', name))
  if (call.has('delete')) return refs.map((ref) => ({ ref, forced: true }))
  if (!refs[0] || call.has('list', 'lines', 'verify', 'merged', 'no-merged', 'contains', 'points-at')) return []
  return [{ ref: refs[0], to: call.operands[1] ?? HEAD, forced: call.has('force') }]
}

function byUpdateRef(call: Call<'git update-ref'>): RefUpdate[] {
  const update = (ref: Value, to: Value | undefined, argument?: Argument) => ({
    ref,
    forced: true,
    argument,
    ...(to && !/^0*$/.test(templateOf(to)) && { to }),
  })
  const [ref, to] = call.operands
  if (ref) return call.has('delete') || to ? [update(ref, call.has('delete') ? undefined : to, ref)] : []
  const lines = call.has('stdin') ? call.invocation.stdin().flatMap((text) => templateOf(text).split('\n')) : []
  return lines.flatMap((line) => {
    const [action, name, value = ''] = line.split(' ')
    if (!name || (action !== 'delete' && action !== 'update')) return []
    return update(valueOf(name), action === 'update' ? valueOf(value) : undefined)
  })
}

/** `git fetch origin +main:topic` writes a local branch. */
function byFetch(call: Call<'git fetch'>): RefUpdate[] {
  const [remote, ...words] = call.operands
  return words.flatMap((argument) => {
    const { source, destination, forced } = parseRefspec(argument)
    const local = /^(?:refs\/heads\/|(?!refs\/))([^*]+)$/.exec(templateOf(destination))?.[1]
    if (!templateOf(argument).includes(':') || local === undefined) return []
    const name = templateOf(source).replace(/^refs\/heads\//, '')
    const to = textOf(remote) === '.' ? source : valueOf(`refs/remotes/${templateOf(remote!)}/${name}`)
    return { ref: branchRef(valueOf(local)), to, forced: forced === 'yes' || call.has('force'), argument }
  })
}

/** What a push does to the remote shows in the remote-tracking branches. A forced push has rules of its own. */
function byPush(call: Call<'git push'>, git: GitContext): RefUpdate[] {
  const namespace = `refs/remotes/${templateOf(remoteOf(call, git))}/`
  const tracking = call.has('prune') ? (git.repositoryOf(call)?.refsUnder(namespace) ?? []) : []
  const known = tracking.map((ref) => ref.slice(namespace.length)).filter((name) => name !== 'HEAD')
  return [
    ...pushedRefs(call, git).map(({ source, branch, argument }) => {
      const ref = under(namespace, branch)
      return source ? { ref, to: source, forced: false } : { ref, forced: true, argument }
    }),
    ...prunedAmong(known, call, git).map((name) => ({ ref: valueOf(namespace + name), forced: true })),
  ]
}

function bySwitch(call: Switching, git: GitContext): RefUpdate[] {
  const name = call.has('orphan') ? undefined : createdBy(call)
  if (!name) return []
  return [{ ref: branchRef(name), to: checkoutOperands(call, git).revision ?? HEAD, forced: call.has('force-create') }]
}
