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

/** Which way to take at the nth choice. */
type Plan = (nth: number) => number

/** What `once` has worked out in an earlier run of a statement. */
interface Memo {
  readonly node: object
  /** The choices that had been made before it. */
  readonly taken: string
  readonly after: Checkpoint
  readonly result: unknown
}

/** One run of a statement. */
class Attempt {
  readonly subject: Subject
  /** Absent in the first run until its first choice. With `null`, no way is taken and each value is unknown. */
  plan: Plan | null | undefined
  /** How many ways there were at each choice so far. */
  ways: number[] | undefined
  /** Which way was taken at each. */
  taken = ''
  /** Shared by all runs of the statement, in the order of the calls of `once`. */
  memos: Memo[] | undefined
  /** How often `once` has been called, or -1 after `forbidMemos`. */
  position = 0

  constructor(subject: Subject, plan?: Plan | null, memos?: Memo[]) {
    this.subject = subject
    this.plan = plan
    this.memos = memos
  }
}

const FIRST_WAY = () => 0

/**
 * Enumerates paths within one statement, so that expansions and models handle one value at a time. Code that reads a
 * cell with several alternatives gets one of them. The statement is then run again from the same state for the others,
 * and the resulting states are joined.
 */
export class PathExplorer {
  #attempt = new Attempt(TOP_LEVEL)
  #reruns: Map<Subject, number> | undefined
  readonly log: StateLog

  constructor(log: StateLog) {
    this.log = log
  }

  /** One of `ways` ways, or none when there is no fuel to try them all. */
  choose(ways: number): number | undefined {
    const attempt = this.#attempt
    if (attempt.plan === undefined) attempt.plan = this.#mayRerun(attempt.subject) ? FIRST_WAY : null
    const plan = this.log.budget.hasFuel ? attempt.plan : null
    const way = plan ? Math.min(plan((attempt.ways ??= []).push(ways) - 1), ways - 1) : undefined
    attempt.taken += `${way},`
    return way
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

  /**
   * Runs `action` for each combination of the choices that it makes, and joins the outcomes. It is given `on` and the
   * subject, so that the commonest caller needs no closure.
   */
  explore<S extends Subject, T>(subject: S, action: (on: T, subject: S) => void, on?: T): void {
    const outer = this.#attempt
    const start = this.log.checkpoint()
    const first = (this.#attempt = new Attempt(subject))
    action(on!, subject)
    if (first.ways) this.#exploreOthers(action.bind(undefined, on!, subject), start, first, first.ways)
    this.#attempt = outer
    this.forbidMemos()
  }

  /**
   * Does `work` once for all runs of a statement that have made the same choices so far. In `x=$(cmd)`, the command is
   * then not followed again for each text that it may print.
   */
  once<T>(node: object, work: () => T): T {
    const attempt = this.#attempt
    const { position, taken } = attempt
    if (position === -1) return work()
    const memo = attempt.memos?.[position]
    attempt.position = position + 1
    if (memo?.node === node && memo.taken === taken) {
      this.log.rewind(memo.after)
      memo.after.time = this.log.now
      return memo.result as T
    }
    // The later memos were made from the state after the old result, so they are void too.
    if (memo) attempt.memos!.length = position
    attempt.position = -1
    const result = work()
    if (attempt.taken !== taken) return result
    ;(attempt.memos ??= []).push({ node, taken, after: this.log.checkpoint(), result })
    attempt.position = position + 1
    return result
  }

  /** Notes an effect that differs from one run of the statement to the next, so that no memo may undo it. */
  forbidMemos(): void {
    this.#attempt.position = -1
  }

  #mayRerun(subject: Subject): boolean {
    return this.log.budget.hasFuel && (this.#reruns?.get(subject) ?? 0) < maxRerunsOf(subject)
  }

  #exploreOthers(action: () => void, start: Checkpoint, { subject, memos }: Attempt, firstWays: number[]): void {
    const end = new JoinPoint(this.log)
    const reruns = (this.#reruns ??= new Map())
    const rerun = (plan: Plan | null): number[] => {
      reruns.set(subject, (reruns.get(subject) ?? 0) + 1)
      end.arrive()
      this.log.rewind(start)
      start.time = this.log.now
      const attempt = (this.#attempt = new Attempt(subject, plan, memos))
      action()
      return attempt.ways ?? []
    }

    // With too many combinations, every choice advances at once, so that each alternative is still seen.
    const together = firstWays.reduce((product, ways) => product * ways) > maxRerunsOf(subject)
    let ways = firstWays
    let next = together ? [] : nextCombination([], ways)
    for (let round = 1; next && this.#mayRerun(subject); round++) {
      const combination = next
      ways = rerun((nth) => (together ? round : (combination[nth] ?? 0)))
      if (!together) next = nextCombination(combination, ways)
      else if (ways.every((count) => count <= round + 1)) break
    }
    // One run with unknown values stands for all the combinations that are left.
    if (next) rerun(null)
    end.merge()
  }
}

function nextCombination(taken: readonly number[], ways: readonly number[]): number[] | undefined {
  const last = ways.findLastIndex((count, nth) => (taken[nth] ?? 0) + 1 < count)
  if (last === -1) return undefined
  return ways.slice(0, last + 1).map((_, nth) => (taken[nth] ?? 0) + (nth === last ? 1 : 0))
}
