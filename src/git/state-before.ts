import type { Invocation } from '../analysis/index.ts'
import type { Call } from './call.ts'
import { isGit, type GitContext } from './git-context.ts'
import type { Repository } from './workspace.ts'

/** How one aspect of a repository, such as its current branch, changes from call to call. */
export interface Reducer<State> {
  initial(repository: Repository): State
  /** Must leave `state` as it is: the branches of a script share their past. */
  after(call: Call, state: State, repository: Repository, git: GitContext): State
}

/**
 * Gives a function for the state in which a call finds its repository, after the calls that are certain to run
 * before it. Each call is replayed once, however many later ones ask.
 */
export function replayer<State>(evolution: Reducer<State>) {
  const known = new WeakMap<Repository, Map<Invocation, State>>()

  return function stateBefore(call: Call, repository: Repository, git: GitContext): State {
    const states = known.get(repository) ?? new Map<Invocation, State>()
    known.set(repository, states)

    const pending: Invocation[] = []
    let earlier = call.invocation.previous
    for (; earlier && !states.has(earlier); earlier = earlier.previous) pending.push(earlier)

    let state = earlier ? states.get(earlier)! : evolution.initial(repository)
    for (const invocation of pending.reverse()) {
      const [step] = isGit(invocation.program) || invocation.program === 'gh' ? git.callsOf(invocation) : []
      if (step?.certain && !step.isDryRun && git.repositoryOf(step) === repository) {
        state = evolution.after(step, state, repository, git)
      }
      states.set(invocation, state)
    }
    return state
  }
}
