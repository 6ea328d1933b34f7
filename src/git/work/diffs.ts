import { resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import type { Outcome } from '../history.ts'
import type { Place } from '../state-before.ts'
import type { Change } from '../workspace.ts'
import { chosenBy, pathIn, untrackedFile, withChanges, type Work } from './state.ts'

const PLAIN_WORD = /^(--|--(binary|cached|staged|no-color|no-ext-diff|patch|quiet|exit-code|output=.*)|-p|[^-].*)$/

/** `git diff --quiet` succeeds only where there is no change, and `git diff >file` keeps the changes as a patch. */
export function afterDiff(diff: Call, outcome: Outcome, work: Work, place: Place): Work {
  if (outcome === 'possible' || !diff.args.every((arg) => PLAIN_WORD.test(templateOf(arg)))) return work
  if (diff.has('quiet', 'exit-code')) {
    const left = notShownBy(diff, work, place)
    if (outcome === 'succeeded') return withChanges(work, left, place)
    const isShown = left.length < work.changes().length
    return isShown ? { ...work, lastCertain: { invocation: diff.invocation, succeeded: 'no' } } : work
  }
  const file = patchFileOf(diff)
  if (!file || diff.name !== 'git diff' || outcome === 'failed' || templateOf(file).startsWith('/dev/')) return work
  // Inside the work tree, the patch is new work in its turn.
  const path = file.kind === 'known' ? pathIn(place.repository, file.text) : undefined
  const patch = path === undefined || path.startsWith('.git/') ? [] : [{ ...untrackedFile(path), pending: true }]
  const next = withChanges(work, [...notShownBy(diff, work, place), ...patch], place)
  return { ...next, lastCertain: { invocation: diff.invocation, succeeded: 'yes' } }
}

function notShownBy(diff: Call, work: Work, place: Place): Change[] {
  const pathspecs = diff.operands.filter((operand) => textOf(operand) !== 'HEAD')
  const fromHead = pathspecs.length < diff.operands.length
  const chosen = chosenBy(diff, pathspecs, place)
  return work.changes().flatMap((change) => {
    if (change.untracked || change.conflicted || !chosen(change)) return [change]
    if (diff.has('cached', 'staged')) return change.unstaged ? [change] : []
    return fromHead || !change.staged ? [] : [{ ...change, unstaged: false }]
  })
}

function patchFileOf({ invocation, args, globals }: Call): Value | undefined {
  const output = args.map(templateOf).find((word) => word.startsWith('--output='))
  if (output) return resolvePath({ kind: 'known', text: output.slice('--output='.length) }, globals.directory)
  return invocation.redirects.findLast(({ descriptor }) => descriptor === 1)?.path
}
