import type { Budget } from '../budget.ts'
import type { AnyCell, Cell } from './cell.ts'

type Changes = ReadonlyMap<AnyCell, readonly unknown[]>

const SHORT_STRETCH = 16

/** How many of the ascending `times` lie before `time`. */
export function countBefore(times: readonly number[], time: number): number {
  let low = 0
  for (let high = times.length; low < high;) {
    const middle = (low + high) >>> 1
    if (times[middle]! < time) low = middle + 1
    else high = middle
  }
  return low
}

/**
 * A log of every change to every cell. Nothing is ever copied: a branch costs only as much as it changes, and the
 * state at any earlier moment can still be looked up.
 */
export class Timeline {
  /** False after `exit`, `return` or `break`, until another path is resumed. */
  reachable = true
  readonly #cells: AnyCell[] = []
  readonly #before: (readonly unknown[])[] = []
  /** Long stretches of the log by their start, so that each branch around them need not read them again. */
  readonly #summaries = new Map<number, { readonly end: number; readonly changes: Changes }>()
  readonly budget: Budget

  constructor(budget: Budget) {
    this.budget = budget
  }

  get now(): number {
    return this.#cells.length
  }

  write<T>(cell: Cell<T>, alternatives: readonly T[]): void {
    if (alternatives === cell.alternatives) return
    cell.changedAt.push(this.now)
    this.#cells.push(cell)
    this.#before.push(cell.alternatives)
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
    return nextChange === undefined ? cell.alternatives : (this.#before[nextChange] as readonly T[])
  }

  /** Each cell that was written since `time`, with what it held then. */
  changesSince(time: number): Changes {
    const changes = new Map<AnyCell, readonly unknown[]>()
    const note = (before: readonly unknown[], cell: AnyCell) => changes.has(cell) || changes.set(cell, before)
    let work = 0
    for (let at = time; at < this.now;) {
      const summary = this.#summaries.get(at)
      if (summary) summary.changes.forEach(note)
      else note(this.#before[at]!, this.#cells[at]!)
      work += summary?.changes.size ?? 1
      at = summary?.end ?? at + 1
    }
    this.budget.spendOnItems(work / 2)
    if (work > 2 * changes.size + SHORT_STRETCH) this.#summaries.set(time, { end: this.now, changes })
    return changes
  }

  /** Goes back to the state at `time`. After a subshell, what is shared stays as it is. */
  rewind(time: number, keepShared = false): void {
    for (const [cell, before] of this.changesSince(time)) {
      if (!(keepShared && cell.kind.shared)) this.write(cell, before)
    }
    this.reachable = true
  }
}
