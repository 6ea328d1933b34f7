import { equals } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import type { Place } from '../state-before.ts'
import { type RefUpdate, refUpdatesOf } from './ref-updates.ts'
import type { Tip, Work } from './state.ts'
import { currentRef, joined, NOWHERE, tipOf, tipOfRef, withTips } from './tips.ts'

const MAX_PICKED = 100

/** The work once a call has made its changes to branches and tags. */
export function afterRefChanges(call: Call, work: Work, place: Place): Work {
  if (call.name === 'git pull' || call.name === 'git remote update') return { ...work, fetched: true }
  if (call.name === 'git merge' || call.name === 'git rebase' || call.name === 'git cherry-pick') {
    return afterIntegration(call, work, place)
  }
  const tips = refUpdatesOf(call, place.git).flatMap((update) => tipsAfter(update, call, work, place))
  return withTips(call.name === 'git fetch' ? { ...work, fetched: true } : work, tips)
}

/** The refs that an update may be about, each with its new tip. An unknown name may be that of any ref that fits. */
export function tipsAfter({ ref, to }: RefUpdate, call: Call, work: Work, place: Place): [string, Tip][] {
  const tip = to ? tipOf(textOf(to), call, work, place) : NOWHERE
  if (ref.kind === 'known') {
    const name = ref.text === 'HEAD' ? currentRef(call, place) : namedBy(ref.text, place)
    return name === undefined ? [] : [[name, tip]]
  }
  // A backup often has the date in its name.
  if (to) return [[ref.template, tip]]
  const namespace = /^refs\/(heads|tags|remotes)/.exec(ref.prefix)?.[0] ?? 'refs/heads'
  return place.repository.refsUnder(namespace).flatMap((name) => (equals(ref, name) === 'no' ? [] : [[name, tip]]))
}

/** `git branch -D @{-1}` names the branch that was checked out before. */
function namedBy(ref: string, { repository }: Place): string | undefined {
  const earlier = /^refs\/heads\/(@\{-\d+\})$/.exec(ref)?.[1]
  return earlier ? repository.listing(['rev-parse', '--symbolic-full-name', earlier], repository.root)?.trim() : ref
}

/** The current branch takes in what it is merged with, rebased on, or picks. */
function afterIntegration(call: Call, work: Work, place: Place): Work {
  const ref = currentRef(call, place)
  const isRebase = call.name === 'git rebase'
  if (ref === undefined || (isRebase && (call.operands.length > 1 || call.has('onto')))) return work
  const names = call.operands.flatMap((operand) => textOf(operand) ?? [])
  // Without a range, a cherry-pick takes one commit and none of its parents.
  const singles = call.name === 'git cherry-pick' ? names.filter((name) => !name.includes('..')) : []
  const picked = singles.flatMap((name) => place.repository.commitOf(name) ?? [])
  const tips = names
    .filter((name) => !singles.includes(name))
    .map((name) => tipOf(name.split('..').at(-1), call, work, place))
  const next = withTips(work, tips.length > 0 ? [[ref, tips.reduce(joined, tipOfRef(ref, work))]] : [])
  return picked.length > 0 ? { ...next, picked: [...work.picked, ...picked].slice(-MAX_PICKED) } : next
}
