import type { Invocation } from '../analysis/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import type { Call } from './call.ts'

/**
 * What a command can know of an earlier one. In `a && b || c; d`, `b` knows that `a` succeeded, and `d` knows only that
 * `a` ran and that `b` and `c` are possible.
 */
export type Outcome = 'succeeded' | 'failed' | 'ran' | 'possible'

const OUTCOMES = { yes: 'succeeded', no: 'failed', maybe: 'ran' } as const

/** The calls that can move a branch, or move work from one place to another. */
const CHANGES_STATE =
  /^(git (add|branch|checkout|cherry-pick|commit|diff|diff-index|fetch|merge|mv|pull|push|rebase|remote update|reset|restore|stash \w+|switch|tag|update-ref)|gh pr checkout)$/

/** How far back a command looks for the `cd`, `mv` or `cp` that bears on it. It keeps a long script linear. */
const MAX_LOOK_BACK = 100

/** Sorts steps into groups. Each such function sees each step once, so it must not be made anew for every call. */
type Grouping = (step: Call) => boolean | string | undefined

/** The commands of one script, in the order in which they would start. */
export class History {
  /** The calls that can change a repository's state. */
  readonly steps: Call[] = []
  readonly #stepIndices = new Map<Invocation, number>()
  readonly #certainSteps = new Map<Invocation, Invocation | undefined>()
  readonly #places = new Map<Invocation, { readonly index: number; readonly steps: number }>()
  readonly #groups = new Map<Grouping, { seen: number; readonly byKey: Map<ReturnType<Grouping>, Call[]> }>()
  #invocations: readonly Invocation[] = []

  /** To be called for each call as the analysis meets it. */
  note(call: Call): void {
    if (!call.certain || call.isDryRun || !CHANGES_STATE.test(call.name)) return
    this.#stepIndices.set(call.invocation, this.steps.push(call) - 1)
  }

  complete(invocations: readonly Invocation[]): void {
    this.#invocations = invocations
  }

  /** How many steps come before an invocation. */
  stepsBefore(invocation: Invocation): number {
    return this.#stepIndices.get(invocation) ?? this.#placeOf(invocation)?.steps ?? this.steps.length
  }

  /** The first step that passes a test, if it comes before an invocation. */
  firstBefore(invocation: Invocation, test: Grouping): Call | undefined {
    const [first] = this.#group(test, true)
    return first && this.#precedes(first, invocation) ? first : undefined
  }

  /** The last step before an invocation to which `keyOf` gives this key. */
  lastBefore(invocation: Invocation, keyOf: Grouping, key: string): Call | undefined {
    return this.#group(keyOf, key).findLast((step) => this.#precedes(step, invocation))
  }

  /** The steps that may run shortly after an invocation. */
  stepsSoonAfter(invocation: Invocation): readonly Call[] {
    const first = this.stepsBefore(invocation) + (this.#stepIndices.has(invocation) ? 1 : 0)
    return this.steps.slice(first, first + MAX_LOOK_BACK)
  }

  /** The outcomes of the steps from `first` on, as `later` knows them. */
  outcomesSeenBy(later: Invocation, first: number): Outcome[] {
    const outcomes = Array.from({ length: this.stepsBefore(later) - first }, (): Outcome => 'possible')
    for (let step = this.#certainStepBefore(later); step; step = this.#certainStepBefore(step)) {
      const at = this.#stepIndices.get(step)! - first
      if (at < 0) break
      outcomes[at] = OUTCOMES[later.succeeded(step)]
    }
    return outcomes
  }

  /** The invocations that may have run shortly before this one, the latest last. */
  recentBefore(invocation: Invocation): readonly Invocation[] {
    const index = this.#placeOf(invocation)?.index ?? 0
    return this.#invocations.slice(Math.max(0, index - MAX_LOOK_BACK), index)
  }

  /** Those that may run shortly after it, in order. */
  soonAfter(invocation: Invocation): readonly Invocation[] {
    const next = (this.#placeOf(invocation)?.index ?? Infinity) + 1
    return this.#invocations.slice(next, next + MAX_LOOK_BACK)
  }

  #precedes(step: Call, invocation: Invocation): boolean {
    return this.stepsBefore(step.invocation) < this.stepsBefore(invocation)
  }

  #group(keyOf: Grouping, key: ReturnType<Grouping>): readonly Call[] {
    const groups = getOrInsert(this.#groups, keyOf, () => ({ seen: 0, byKey: new Map() }))
    for (const step of this.steps.slice(groups.seen)) getOrInsert(groups.byKey, keyOf(step), () => []).push(step)
    groups.seen = this.steps.length
    return groups.byKey.get(key) ?? []
  }

  #placeOf(wanted: Invocation) {
    if (this.#places.size === 0) {
      let steps = 0
      this.#invocations.forEach((invocation, index) => {
        this.#places.set(invocation, { index, steps })
        if (this.#stepIndices.has(invocation)) steps++
      })
    }
    return this.#places.get(wanted)
  }

  /** The latest step that is certain to have started before an invocation. */
  #certainStepBefore(invocation: Invocation): Invocation | undefined {
    const passed: Invocation[] = []
    let at: Invocation | undefined = invocation
    while (at && !this.#certainSteps.has(at) && (at === invocation || !this.#stepIndices.has(at))) {
      passed.push(at)
      at = at.previous
    }
    const step = at && (at !== invocation && this.#stepIndices.has(at) ? at : this.#certainSteps.get(at))
    for (const each of passed) this.#certainSteps.set(each, step)
    return step
  }
}

/** The invocations that are certain to have started shortly before this one, the latest first. */
export function certainBefore(invocation: Invocation): Invocation[] {
  const chain: Invocation[] = []
  for (let at = invocation.previous; at && chain.length < MAX_LOOK_BACK; at = at.previous) chain.push(at)
  return chain
}
