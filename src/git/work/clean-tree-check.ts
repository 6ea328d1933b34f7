import { templateOf } from '../../analysis/index.ts'
import type { Call } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { certainBefore } from '../history.ts'
import { type Change, ifAvailable } from '../workspace.ts'

/** With its words in order, and no path among them. */
const ASKS_FOR_CHANGES = /^git diff(?:-index|-files)?( --cached)?(?: --exit-code| --quiet)+( HEAD)?$/

/** Whether the call runs only after a `git diff --quiet` that the present changes will fail. Ask once it has a finding. */
export function stopsAtChanges({ invocation }: Call, git: GitContext): boolean {
  // With what `git status` really prints, a second analysis may not reach the call at all.
  git.listings.want()
  const passed = certainBefore(invocation).filter(
    (each) => each.program === 'git' && invocation.succeeded(each) === 'yes',
  )
  return passed
    .flatMap((each) => git.callsOf(each))
    .some((call) => {
      const words = call.args.map(templateOf).filter((word) => word !== '--' && word !== '--ignore-submodules')
      const [, staged, head] = ASKS_FOR_CHANGES.exec([call.name, ...words.sort()].join(' ')) ?? [undefined, null]
      const earlier = git.history.stepsLeadingTo(call.invocation)
      if (staged === null || earlier.some(({ name }) => name !== 'git diff' && name !== 'git fetch')) return false
      const counts = (change: Change) =>
        !change.untracked && (staged ? change.staged : head !== undefined || change.unstaged)
      return ifAvailable(() => git.repositoryOf(call)?.changes().some(counts))
    })
}
