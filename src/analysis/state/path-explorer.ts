import type { Cell } from './cell.ts'
import { JoinPoint } from './join-point.ts'
import type { Checkpoint, StateLog } from './state-log.ts'

const MAX_COMBINATIONS = 32

/**
 * How often one statement is run again in all. Counting by statement makes nested choices add up and not multiply.
 * A compound statement chooses mostly for its tests, which lose little by being undecided.
 */
const maxRerunsOf = ({ kind }: Subject): number => (kind === 'command' ? MAX_COMBINATIONS : 6)

/** A statement, or what stands for one. */
interface Subject {
  readonly kind: string
}

const TOP_LEVEL: Subject = { kind: 'script' }

/** The choices made during one run of a statement. */
interface Attempt {
  /** How many ways there were at each choice so far. */
  readonly ways: number[]
  /** Which way to take at the nth choice. Without it, no way is taken and the value is unknown. */
  readonly plan: ((nth: number) => number) | undefined
}

const FIRST_WAY = () => 0

/**
 * Enumerates paths within one statement, so that expansions and models handle one value at a time. Code that reads a
 * cell with several alternatives gets one of them. The statement is then run again from the same state for the others,
 * and the resulting states are joined.
 */
export class PathExplorer {
  #subject = TOP_LEVEL
  #run: Attempt | undefined
  #reruns: Map<Subject, number> | undefined
  readonly log: StateLog

  constructor(log: StateLog) {
    this.log = log
  }

  /** One of `ways` ways, or none when there is no fuel to try them all. */
  choose(ways: number): number | undefined {
    const { ways: taken, plan } = (this.#run ??= {
      ways: [],
      plan: this.#mayRerun(this.#subject) ? FIRST_WAY : undefined,
    })
    if (!plan || !this.log.budget.hasFuel) return undefined
    return Math.min(plan(taken.push(ways) - 1), ways - 1)
  }

  among<T>(alternatives: readonly T[], unknown: T): T {
    if (alternatives.length === 1) return alternatives[0]!
    const way = this.choose(alternatives.length)
    return way === undefined ? unknown : alternatives[way]!
  }

  /** One value of the cell, which it then keeps for the rest of this run. */
  pick<T>(cell: Cell<T>): T {
    if (cell.alternatives.length === 1) return cell.alternatives[0]!
    const way = this.choose(cell.alternatives.length)
    if (way === undefined) return cell.kind.unknown
    this.log.set(cell, cell.alternatives[way]!)
    return cell.alternatives[0]!
  }

  /** Runs `action` for each combination of the choices that it makes, and joins the outcomes. */
  explore(subject: Subject, action: () => void): void {
    const outerSubject = this.#subject
    const outer = this.#run
    this.#subject = subject
    const start = this.log.checkpoint()
    const ways = this.#attempt(action, undefined)
    if (ways?.length) this.#exploreOthers(action, start, ways)
    this.#run = outer
    this.#subject = outerSubject
  }

  #mayRerun(subject: Subject): boolean {
    return this.log.budget.hasFuel && (this.#reruns?.get(subject) ?? 0) < maxRerunsOf(subject)
  }

  #attempt(action: () => void, run: Attempt | undefined): number[] | undefined {
    this.#run = run
    action()
    return this.#run?.ways
  }

  #exploreOthers(action: () => void, start: Checkpoint, firstWays: number[]): void {
    const end = new JoinPoint(this.log)
    const rerun = (plan: Attempt['plan']): number[] => {
      const reruns = (this.#reruns ??= new Map())
      reruns.set(this.#subject, (reruns.get(this.#subject) ?? 0) + 1)
      end.arrive()
      this.log.rewind(start)
      start.time = this.log.now
      return this.#attempt(action, { ways: [], plan })!
    }

    // With too many combinations, every choice advances at once, so that each alternative is still seen.
    const together = firstWays.reduce((product, ways) => product * ways) > maxRerunsOf(this.#subject)
    let ways = firstWays
    let next = together ? [] : nextCombination([], ways)
    for (let round = 1; next && this.#mayRerun(this.#subject); round++) {
      const combination = next
      ways = rerun((nth) => (together ? round : (combination[nth] ?? 0)))
      if (!together) next = nextCombination(combination, ways)
      else if (ways.every((count) => count <= round + 1)) break
    }
    // One run with unknown values stands for all the combinations that are left.
    if (next) rerun(undefined)
    end.merge()
  }
}

function nextCombination(taken: readonly number[], ways: readonly number[]): number[] | undefined {
  const last = ways.findLastIndex((count, nth) => (taken[nth] ?? 0) + 1 < count)
  if (last === -1) return undefined
  return ways.slice(0, last + 1).map((_, nth) => (taken[nth] ?? 0) + (nth === last ? 1 : 0))
}
