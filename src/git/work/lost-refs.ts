import { templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { checkoutOperands, createdBy, type Switching } from '../checkout.ts'
import { pushedRefs, type Push, remoteOf } from '../push.ts'
import type { Place } from '../state-before.ts'
import type { Commit } from '../workspace.ts'
import { canPrecede } from './keeping.ts'
import { type Loss, lossOf } from './loss.ts'
import { tipsAfter } from './ref-transitions.ts'
import type { RefUpdate } from './ref-updates.ts'
import { describeStash, stashIndex } from './stash.ts'
import { pathsOf, type Tip, unsaved, type Work } from './state.ts'
import { currentRef, isMissing, NOWHERE, survivorsOf, tipOf, tipOfRef } from './tips.ts'
import { workBefore } from './transitions.ts'

/** Each takes several processes to confirm, and a question needs no more. */
const MAX_BRANCHES_NAMED = 8

const shortRef = (ref: string): string => ref.replace(/^refs\/(heads|remotes|tags)\//, '')

/** The commits that the forced ones among a call's updates leave behind. */
export function leftBehindBy(call: Call, updates: readonly RefUpdate[], place: Place): Loss[] {
  const work = workBefore(call, place)
  const current = currentRef(call, place)
  const tips = updates.flatMap((update) =>
    isMissing(update.to, call, work, place) ? [] : tipsAfter(update, call, work, place).map((tip) => ({ tip, update })),
  )
  // `git branch` refuses to delete or move the branch that is checked out.
  const allowed = tips.filter(
    ({ tip: [ref], update }) => !(call.name === 'git branch' && ref === current && update.forced),
  )
  const forced = allowed.flatMap(({ tip: [ref], update }) => (update.forced ? ref : []))
  return lostFrom(forced, new Map([...work.refs, ...allowed.map(({ tip }) => tip)]), call, work, place)
}

/** The commits that a switch away from a detached head leaves on no branch. */
export function leftDetachedBy(call: Switching, place: Place): Loss[] {
  const { revision, paths } = checkoutOperands(call, place.git)
  if (!revision || paths.length > 0 || currentRef(call, place) !== 'HEAD' || place.repository.isMidOperation())
    return []
  const work = workBefore(call, place)
  const after = createdBy(call) || revision.kind === 'known' ? tipOf(textOf(revision), call, work, place) : NOWHERE
  return lostFrom(['HEAD'], new Map([...work.refs, ['HEAD', after]]), call, work, place)
}

function lostFrom(
  refs: readonly string[],
  after: ReadonlyMap<string, Tip>,
  call: Call,
  work: Work,
  place: Place,
): Loss[] {
  const { repository } = place
  const staysDetached = currentRef(call, place) === 'HEAD' && !after.has('HEAD')
  const survivors = survivorsOf(staysDetached ? new Map([...after, ['HEAD', tipOfRef('HEAD', work)]]) : after)
  const keptCommits = new Set([...after.values()].flatMap(({ commits }) => commits))
  const onDisk = refs.filter((ref) => !work.refs.has(ref))
  const doubtful =
    onDisk.length > 2 ? [...repository.unreached(onDisk, survivors), ...refs.filter((ref) => work.refs.has(ref))] : refs

  const losses: Loss[] = []
  for (const ref of doubtful) {
    if (losses.length >= MAX_BRANCHES_NAMED) break
    const { revisions, commits: made } = tipOfRef(ref, work)
    const changes = made.filter((commit) => !keptCommits.has(commit)).flat()
    const commits = revisions
      .flatMap((revision) => repository.commitsOnlyIn(revision, survivors))
      .filter(({ id }) => !work.picked.includes(id) && !isPickedLater(id, call, place))
    losses.push(...lossOf('elsewhere', pathsOf(unsaved(changes, work, repository))))
    const keep = canPrecede(call, place) && revisions.length === 1 ? backup(revisions[0]!, commits, place) : undefined
    if (commits.length > 0) losses.push({ kind: 'commits', branch: shortRef(ref), commits, keep })
  }
  return losses
}

/** `git reset --hard origin/main && git cherry-pick ID` is a rebase by hand. */
function isPickedLater(id: string, { invocation }: Call, { git }: Place): boolean {
  const picks = git.history.stepsSoonAfter(invocation).filter(({ name }) => name === 'git cherry-pick')
  const names = picks.flatMap(({ operands }) => operands)
  if (names.some(({ kind }) => kind === 'unknown')) git.listings.want()
  return names.some((name) => name.kind === 'known' && /^[0-9a-f]{4,}$/.test(name.text) && id.startsWith(name.text))
}

function backup(revision: string, commits: readonly Commit[], { repository }: Place) {
  const id = commits.length > 0 ? repository.commitOf(revision)?.slice(0, 12) : undefined
  return id === undefined ? undefined : ['branch', `backup/${id}`, id]
}

/** Where the remote has not said which branch is its default, it is one of the usual two. */
export function defaultBranchDeletedBy(push: Push, { repository, git }: Place): Loss[] {
  const deleted = pushedRefs(push, git).flatMap(({ source, branch }) => (source ? [] : templateOf(branch)))
  if (deleted.length === 0) return []
  const remote = templateOf(remoteOf(push, git))
  const has = (name: string) => repository.commitOf(`refs/remotes/${remote}/${name}`) !== undefined
  const name = repository.defaultBranchOf(remote) || (has('master') && !has('main') ? 'master' : 'main')
  return deleted.includes(name) ? [{ kind: 'default-branch', branch: name }] : []
}

/** The positions of the stashes that a call drops: one, all, or none. */
export function stashesDroppedBy(call: Call): number | 'all' | undefined {
  if (call.name === 'git stash clear') return 'all'
  if (call.name === 'git stash drop') return stashIndex(call) ?? 'all'
  const words = call.args.map(templateOf)
  const namesStash = words.some((word) => /^(refs\/)?stash$/.test(word))
  if (call.is('git update-ref')) return call.has('delete') && namesStash ? 'all' : undefined
  if (call.name !== 'git reflog') return undefined
  // The stash list is a reflog.
  const expiresAll = words[0] === 'drop' || words.some((word) => /^--expire(-unreachable)?=(now|all|0)$/.test(word))
  if (expiresAll && (namesStash || words.includes('--all'))) return 'all'
  const position = words[0] === 'delete' ? /stash@\{(\d+)\}/.exec(words.join(' '))?.[1] : undefined
  return position === undefined ? undefined : Number(position)
}

export function lostStashes(call: Call, which: number | 'all', place: Place): Loss[] {
  const { repository } = place
  const work = workBefore(call, place)
  const isDropped = (index: number) => which === 'all' || index === which
  const rest = { ...work, stashes: () => work.stashes().filter((_, index) => !isDropped(index)) }
  const stays = (id: string) => rest.stashes().some(({ stored }) => stored?.id === id)
  const isWorkTreeIntact = () => !work.overwritten || repository.changes().every(({ untracked }) => untracked)
  const lost = work.stashes().flatMap((entry, index) => {
    const { stored, changes, applied } = entry
    if (!isDropped(index) || applied) return []
    const isSafe = stored
      ? stays(stored.id) || (isWorkTreeIntact() && repository.holds(stored)) || repository.hasCommitted(stored)
      : unsaved(changes!, rest, repository).length === 0
    return isSafe ? [] : describeStash(entry, index)
  })
  return lost.length > 0 ? [{ kind: 'stashes', stashes: lost }] : []
}
