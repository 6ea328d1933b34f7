import { resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { certainBefore, type Outcome } from '../history.ts'
import type { Place } from '../state-before.ts'
import { type Change, ifAvailable } from '../workspace.ts'
import { chosenBy, pathIn, untrackedFile, withChanges, type Work } from './state.ts'

const PLAIN_WORD =
  /^(--|--(binary|cached|staged|ignore-submodules|no-color|no-ext-diff|patch|quiet|exit-code|output=.*)|-p|[^-].*)$/

/** `git diff --quiet` succeeds only where there is no change, and `git diff >file` keeps the changes as a patch. */
export function afterDiff(diff: Call, outcome: Outcome, work: Work, place: Place): Work {
  if (outcome === 'possible' || !isPlain(diff)) return work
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

const mayChangeFiles = ({ name }: Call): boolean => !/^git (diff|fetch)/.test(name)

/** Whether the call runs only after a `git diff --quiet` that the present changes will fail. Ask once it has a finding. */
export function stopsAtChanges({ invocation }: Call, git: GitContext): boolean {
  // With what `git status` really prints, a second analysis may not reach the call at all.
  git.listings.want()
  return certainBefore(invocation)
    .filter((earlier) => earlier.program === 'git' && invocation.succeeded(earlier) === 'yes')
    .flatMap((earlier) => git.callsOf(earlier))
    .filter((call) => call.name.startsWith('git diff') && isPlain(call) && call.has('quiet', 'exit-code'))
    .some((diff) => {
      const repository = git.repositoryOf(diff)
      const isAsOnDisk = !git.history.firstBefore(diff.invocation, mayChangeFiles)
      return (
        repository && isAsOnDisk && ifAvailable(() => repository.changes().some(shownBy(diff, { repository, git })))
      )
    })
}

const isPlain = (diff: Call): boolean => diff.args.every((arg) => PLAIN_WORD.test(templateOf(arg)))

function shownBy(diff: Call, place: Place): (change: Change) => boolean {
  const chosen = chosenBy(
    diff,
    diff.operands.filter((operand) => !isHead(operand)),
    place,
  )
  const isOnItsSide = ({ staged, unstaged }: Change) =>
    diff.has('cached', 'staged') ? staged : unstaged || diff.operands.some(isHead)
  return (change) => !change.untracked && isOnItsSide(change) && chosen(change)
}

const isHead = (operand: Value): boolean => textOf(operand) === 'HEAD'

function notShownBy(diff: Call, work: Work, place: Place): Change[] {
  const isShown = shownBy(diff, place)
  return work.changes().flatMap((change) => {
    if (change.conflicted || !isShown(change)) return [change]
    if (diff.has('cached', 'staged')) return change.unstaged ? [change] : []
    return diff.operands.some(isHead) || !change.staged ? [] : [{ ...change, unstaged: false }]
  })
}

function patchFileOf({ invocation, args, globals }: Call): Value | undefined {
  const output = args.map(templateOf).find((word) => word.startsWith('--output='))
  if (output) return resolvePath({ kind: 'known', text: output.slice('--output='.length) }, globals.directory)
  return invocation.redirects.findLast(({ descriptor }) => descriptor === 1)?.path
}
