// The commits that a call would send to a remote for the first time.
import { templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { effectiveRefspecs, isDeletion } from '../push.ts'
import type { Place } from '../state-before.ts'
import { tipOf } from '../work/tips.ts'
import { workBefore } from '../work/transitions.ts'
import type { UnpushedCommit } from '../workspace.ts'

/** Only those on disk. A commit that the script makes is judged where it is made. */
export function commitsSentBy(call: Call, place: Place): readonly UnpushedCommit[] {
  const { git, repository } = place
  const refspecs = call.is('git push')
    ? effectiveRefspecs(call, git).filter((refspec) => !isDeletion(refspec))
    : undefined
  const sources = refspecs?.flatMap(({ source }) => textOf(source) ?? []) ?? ['HEAD']
  const moves = git.history.firstBefore(call.invocation, mayMoveRefs)
  const revisions = sources.flatMap((source) => {
    if (source === '' || source.includes('*')) return source === '' ? '--branches' : `--glob=${source}`
    const tips = moves ? tipOf(source, call, workBefore(call, place), place).revisions : [source]
    return tips.filter((revision) => !revision.startsWith('-'))
  })
  if (call.has('tags', 'mirror')) revisions.push('--tags')
  return revisions.length > 0 ? repository.unpushedCommits(revisions) : []
}

/** These only add commits, so what a ref reaches on disk is still sent, and following them would cost processes. */
const KEEPS_REFS = /^git (?:add|commit|diff|fetch|pull|push|restore|stash)/
const mayMoveRefs = ({ name }: Call): boolean => !KEEPS_REFS.test(name)

/** Whether the script may rewrite a commit before the call, as it does to take a secret out. */
export function mayBeRewritten({ id }: UnpushedCommit, { invocation }: Call, { git, repository }: Place): boolean {
  return git.history.recentBefore(invocation).some((earlier) => {
    const [call] = earlier.program?.startsWith('git') ? git.callsOf(earlier) : []
    if (call?.is('git commit')) return call.has('amend') && repository.commitOf('HEAD') === id
    if (call?.is('git rebase')) return call.has('interactive', 'onto', 'autosquash', 'exec')
    return /^git filter-(?:branch|repo)$/.test(call?.name ?? '') || templateOf(earlier.name) === 'bfg'
  })
}
