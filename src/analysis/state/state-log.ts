import { countBefore } from '../../text/search.ts'
import type { Answer } from '../answer.ts'
import type { Budget } from '../budget.ts'
import type { Invocation } from '../resolution.ts'
import { ANYTHING, type Template } from '../template.ts'
import type { AnyCell, Cell } from './cell.ts'
import { Chain } from './chain.ts'

export interface CellChange {
  readonly cell: AnyCell
  readonly before: readonly unknown[]
  /** When the same cell last changed before this, or -1. */
  readonly previousAt: number
}

/** The unknown exit status of one invocation. A branch on it tells its paths how that invocation ended. */
export interface OpenStatus {
  /** Notes that on a path whose outcomes so far are `earlier`, the status is this one. Returns the longer chain. */
  assume(succeeded: boolean, earlier: Outcomes): Outcomes
}

export type Outcomes = Chain<Invocation>

/** The state that nearly every command changes. It is copied at a branch, which is cheaper than logging it. */
export interface Registers {
  status: Answer | OpenStatus
  /** The invocations that have certainly started. */
  started: Chain<Invocation>
  /** Those of which it is known whether they succeeded. */
  outcomes: Outcomes
  /** `$_` */
  lastArgument: Template
}

/** The whole state at one moment. */
export interface Checkpoint extends Registers {
  time: number
}

const EMPTY = new Chain<Invocation>()
const NO_CHANGES: readonly CellChange[] = []
const SHORT_STRETCH = 16

const isFirstSince = ({ cell, previousAt }: CellChange, time: number): boolean => previousAt < time && !cell.isDead

/**
 * An undo log of every change to every cell. No cell is ever copied: a branch costs only as much as it changes, and the
 * state at any earlier moment can still be looked up.
 */
export class StateLog implements Registers {
  status: Registers['status'] = 'maybe'
  started = EMPTY
  outcomes = EMPTY
  lastArgument = ANYTHING
  /** False after `exit`, `return` or `break`, until another path is resumed. */
  reachable = true
  readonly #changes: CellChange[] = []
  /** The net changes of long stretches of the log, by their start. Enclosing branches read these, and not each stretch. */
  #summaries: Map<number, { readonly end: number; readonly changes: readonly CellChange[] }> | undefined
  readonly budget: Budget

  constructor(budget: Budget) {
    this.budget = budget
  }

  get now(): number {
    return this.#changes.length
  }

  write<T>(cell: Cell<T>, alternatives: readonly T[]): void {
    if (alternatives === cell.alternatives) return
    cell.lastChangeAt = this.#changes.push({ cell, before: cell.alternatives, previousAt: cell.lastChangeAt }) - 1
    cell.alternatives = alternatives
  }

  set<T>(cell: Cell<T>, value: T): void {
    if (cell.alternatives.length > 1 || cell.alternatives[0] !== value) this.write(cell, [value])
  }

  /** Changes each alternative, with no need to choose between them. */
  update<T>(cell: Cell<T>, change: (value: T) => T): void {
    const { alternatives } = cell
    if (alternatives.length === 1) return this.write(cell, [change(alternatives[0]!)])
    this.budget.spendOnItems(alternatives.length - 1)
    this.write(cell, cell.union([], alternatives.map(change)))
  }

  /** Widens to unknown and drops `''`, so that a body built in a loop is not reported as empty. Unsound on purpose. */
  widen<T>(cell: Cell<T>): void {
    const { isEmpty, unknown } = cell.kind
    const filled = cell.alternatives.filter((value) => !isEmpty?.(value))
    this.write(cell, cell.union(filled, [unknown]))
  }

  at<T>(cell: Cell<T>, time: number): readonly T[] {
    if (cell.lastChangeAt < time) return cell.alternatives
    const times = (cell.changeTimes ??= [])
    const newer: number[] = []
    for (let at = cell.lastChangeAt; at > (times.at(-1) ?? -1); at = this.#changes[at]!.previousAt) newer.push(at)
    for (const at of newer.reverse()) times.push(at)
    return this.#changes[times[countBefore(times, time)]!]!.before as readonly T[]
  }

  /** The first change since `time` of each live cell that has had one. */
  changesSince(time: number): readonly CellChange[] {
    const log = this.#changes
    if (time === log.length) return NO_CHANGES
    const changes: CellChange[] = []
    let work = 0
    for (let at = time; at < log.length;) {
      const summary = log.length - at > SHORT_STRETCH ? this.#summaries?.get(at) : undefined
      if (summary) {
        for (const change of summary.changes) if (isFirstSince(change, time)) changes.push(change)
      } else if (isFirstSince(log[at]!, time)) changes.push(log[at]!)
      work += summary ? summary.changes.length : 1
      at = summary ? summary.end : at + 1
    }
    this.budget.spendOnItems(work / 2)
    if (work > 2 * changes.length + SHORT_STRETCH)
      (this.#summaries ??= new Map()).set(time, { end: log.length, changes })
    return changes
  }

  checkpoint(): Checkpoint {
    const { status, started, outcomes, lastArgument } = this
    return { time: this.#changes.length, status, started, outcomes, lastArgument }
  }

  /** Goes back to an earlier state. After a subshell, its status, its invocations and what is shared stay. */
  rewind(to: Checkpoint, afterSubshell = false): void {
    if (to.time !== this.#changes.length) {
      for (const { cell, before } of this.changesSince(to.time)) {
        if (!(afterSubshell && cell.kind.shared)) this.write(cell, before)
      }
    }
    this.outcomes = to.outcomes
    this.lastArgument = to.lastArgument
    this.reachable = true
    if (afterSubshell) return
    this.status = to.status
    this.started = to.started
  }
}
