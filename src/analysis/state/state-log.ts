import { countBefore } from '../../text/search.ts'
import type { Budget } from '../budget.ts'
import type { AnyCell, Cell } from './cell.ts'

export interface Change {
  readonly cell: AnyCell
  readonly before: readonly unknown[]
  /** When the same cell last changed before this, or -1. */
  readonly previousAt: number
}

const SHORT_STRETCH = 16

/**
 * A log of every change to every cell. Nothing is ever copied: a branch costs only as much as it changes, and the
 * state at any earlier moment can still be looked up.
 */
export class StateLog {
  /** False after `exit`, `return` or `break`, until another path is resumed. */
  reachable = true
  readonly #changes: Change[] = []
  /** Long stretches of the log by their start, so that each branch around them need not read them again. */
  readonly #summaries = new Map<number, { readonly end: number; readonly changes: readonly Change[] }>()
  readonly budget: Budget

  constructor(budget: Budget) {
    this.budget = budget
  }

  get now(): number {
    return this.#changes.length
  }

  write<T>(cell: Cell<T>, alternatives: readonly T[]): void {
    if (alternatives === cell.alternatives) return
    const { changedAt } = cell
    const previousAt = changedAt.length > 0 ? changedAt[changedAt.length - 1]! : -1
    changedAt.push(this.#changes.push({ cell, before: cell.alternatives, previousAt }) - 1)
    cell.alternatives = alternatives
  }

  set<T>(cell: Cell<T>, value: T): void {
    if (cell.alternatives.length > 1 || cell.alternatives[0] !== value) this.write(cell, [value])
  }

  /** Changes each alternative, with no need to choose between them. */
  update<T>(cell: Cell<T>, change: (value: T) => T): void {
    this.budget.spendOnItems(cell.alternatives.length - 1)
    const changed = cell.alternatives.map(change)
    this.write(cell, changed.length === 1 ? changed : cell.union([], changed))
  }

  /**
   * Adds the unknown value, which then stands for the empty one too. A script that starts with `body=''` and adds to
   * it in a loop has not said that it expects an empty body.
   */
  widen<T>(cell: Cell<T>): void {
    const { isEmpty, unknown } = cell.kind
    this.write(
      cell,
      cell.union(
        cell.alternatives.filter((value) => !isEmpty?.(value)),
        [unknown],
      ),
    )
  }

  at<T>(cell: Cell<T>, time: number): readonly T[] {
    const nextChange = cell.changedAt[countBefore(cell.changedAt, time)]
    return nextChange === undefined ? cell.alternatives : (this.#changes[nextChange]!.before as readonly T[])
  }

  /** The first change since `time` of each cell that has had one. */
  changesSince(time: number): readonly Change[] {
    const log = this.#changes
    const changes: Change[] = []
    let work = 0
    for (let at = time; at < log.length;) {
      const summary = log.length - at > SHORT_STRETCH ? this.#summaries.get(at) : undefined
      if (summary) {
        for (const change of summary.changes) if (change.previousAt < time) changes.push(change)
      } else if (log[at]!.previousAt < time) changes.push(log[at]!)
      work += summary ? summary.changes.length : 1
      at = summary ? summary.end : at + 1
    }
    this.budget.spendOnItems(work / 2)
    if (work > 2 * changes.length + SHORT_STRETCH) this.#summaries.set(time, { end: log.length, changes })
    return changes
  }

  /** Goes back to the state at `time`. After a subshell, what is shared stays as it is. */
  rewind(time: number, keepShared = false): void {
    for (const { cell, before } of this.changesSince(time)) {
      if (!(keepShared && cell.kind.shared)) this.write(cell, before)
    }
    this.reachable = true
  }
}
