import type { Budget } from '../budget.ts'

const MOST_ALTERNATIVES = 16

export interface CellKind<T> {
  /** Stands for whatever is not tracked. */
  readonly unknown: T
  /** Changes made in a subshell outlive it, as those to a file do. */
  readonly shared?: boolean
  readonly isEmpty?: (value: T) => boolean
  readonly same?: (a: T, b: T) => boolean
  /** Where paths meet, keep one merged value and not each alternative. */
  readonly merge?: (a: T, b: T) => T
}

/** One piece of the shell's state, with every value that it may have on the present path. */
export class Cell<T> {
  alternatives: readonly T[]
  /** When it changed, in ascending order. */
  readonly changedAt: number[] = []
  readonly kind: CellKind<T>
  readonly createdAt: number

  constructor(kind: CellKind<T>, initial: readonly T[], createdAt = 0) {
    this.kind = kind
    this.createdAt = createdAt
    this.alternatives = initial
  }

  covers(known: readonly T[], others: readonly T[]): boolean {
    return others.every((other) => this.#includes(known, other))
  }

  union(first: readonly T[], second: readonly T[]): readonly T[] {
    if (first === second) return first
    if (this.kind.merge) return [this.kind.merge(first[0]!, second[0]!)]
    const all = [...first]
    for (const value of second) if (!this.#includes(all, value)) all.push(value)
    if (all.length === first.length) return first
    // Keeping the very same list saves a write, which every junction around this one would have to join again.
    if (all.length === second.length && first.length > 0) return second
    if (all.length <= MOST_ALTERNATIVES) return all
    // The oldest and the newest are the likeliest to matter: a default, and what was just assigned.
    const half = MOST_ALTERNATIVES / 2
    const tracked = all.filter((value) => value !== this.kind.unknown)
    return [...tracked.slice(0, half - 1), this.kind.unknown, ...tracked.slice(-half)]
  }

  #includes(values: readonly T[], value: T): boolean {
    return values.some((other) => other === value || this.kind.same?.(other, value))
  }
}

// oxlint-disable-next-line typescript/no-explicit-any -- cells of every type share one log
export type AnyCell = Cell<any>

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
  changesSince(time: number): Map<AnyCell, readonly unknown[]> {
    this.budget.spendOnItems((this.now - time) / 2)
    const changes = new Map<AnyCell, readonly unknown[]>()
    for (let at = time; at < this.now; at++) {
      const cell = this.#cells[at]!
      if (!changes.has(cell)) changes.set(cell, this.#before[at]!)
    }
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

/** Cells by name, made on first use. */
export class CellTable<T> {
  readonly #cells = new Map<string, Cell<T>>()
  readonly kind: CellKind<T>
  readonly initial: (name: string) => T

  constructor(kind: CellKind<T>, initial: (name: string) => T = () => kind.unknown) {
    this.kind = kind
    this.initial = initial
  }

  find(name: string): Cell<T> | undefined {
    return this.#cells.get(name)
  }

  cell(name: string): Cell<T> {
    let cell = this.#cells.get(name)
    if (!cell) this.#cells.set(name, (cell = new Cell(this.kind, [this.initial(name)])))
    return cell
  }

  names(): string[] {
    return [...this.#cells.keys()]
  }
}
