import type { Invocation } from '../analysis/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import type { Call } from './call.ts'
import type { GitContext } from './git-context.ts'
import type { Outcome } from './history.ts'
import type { Repository } from './workspace.ts'

/** A repository on disk, and the script that acts on it. */
export interface Place {
  readonly repository: Repository
  readonly git: GitContext
}

/** How one aspect of a repository, such as its current branch, changes from call to call. */
export interface Reducer<State> {
  initial(repository: Repository): State
  /** Must leave `state` as it is: the branches of a script share their past. */
  after(call: Call, outcome: Outcome, state: State, place: Place): State
}

/**
 * What a command knows of a step depends on where the command stands, so each one replays the latest steps for itself.
 * An older step keeps the outcome that it had when it left this window, which keeps a long script linear.
 */
const WINDOW = 32

/** The state after some steps, and the states that the next step leads to. */
interface Node<State> {
  readonly state: State
  readonly next: Partial<Record<Outcome, Node<State>>>
}

/** Gives a function for the state in which a command finds a repository, after the script's earlier calls. */
export function replayer<State>(reducer: Reducer<State>) {
  const replays = new WeakMap<GitContext, Map<Repository, { settled: Node<State>[]; seen: Map<Invocation, State> }>>()

  function advance(node: Node<State>, call: Call, outcome: Outcome, place: Place): Node<State> {
    const isHere = place.git.repositoryOf(call) === place.repository
    return (node.next[outcome] ??= {
      state: isHere ? reducer.after(call, outcome, node.state, place) : node.state,
      next: {},
    })
  }

  return function stateBefore({ invocation }: Pick<Call, 'invocation'>, place: Place): State {
    const { git, repository } = place
    if (!replays.has(git)) replays.set(git, new Map())
    const { settled, seen } = getOrInsert(replays.get(git)!, repository, () => ({
      settled: [{ state: reducer.initial(repository), next: {} }],
      seen: new Map(),
    }))
    return getOrInsert(seen, invocation, () => {
      const { history } = git
      const first = Math.max(0, history.stepsBefore(invocation) - WINDOW)
      for (let at = settled.length - 1; at < first; at++) {
        const [outcome] = history.outcomesSeenBy(history.steps[at + WINDOW]!.invocation, at)
        settled.push(advance(settled[at]!, history.steps[at]!, outcome!, place))
      }
      return history
        .outcomesSeenBy(invocation, first)
        .reduce((node, outcome, nth) => advance(node, history.steps[first + nth]!, outcome, place), settled[first]!)
        .state
    })
  }
}
