const MAX_ALTERNATIVES = 16

/** For a cell that holds nothing until the script gives it something. */
export const OPTIONAL = { unknown: undefined }

export interface CellKind<T> {
  /** The top of the lattice: it stands for any value. */
  readonly unknown: T
  /** Changes made in a subshell outlive it, as those to a file do. */
  readonly shared?: boolean
  readonly isEmpty?: (value: T) => boolean
  readonly same?: (a: T, b: T) => boolean
}

/** One piece of the shell's state, with every value that it may have on the present path. */
export class Cell<T> {
  alternatives: readonly T[]
  /** The place of its latest change in the log. */
  lastChangeAt = -1
  /** Those of all its changes in ascending order, gathered when an earlier state is asked for. */
  changeTimes: number[] | undefined
  /** Nothing can read its present value any more, as with a pipe that has been closed, so joins pass over it. */
  isDead = false
  readonly kind: CellKind<T>
  /** By the clock of `Files`. Zero for state that is always there, though its cell is made on first use. */
  readonly createdAt: number

  constructor(kind: CellKind<T>, initial: readonly T[], createdAt = 0) {
    this.kind = kind
    this.createdAt = createdAt
    this.alternatives = initial
  }

  /** Whether `others` adds no alternative to `known`. */
  covers(known: readonly T[], others: readonly T[]): boolean {
    return known === others || others.every((other) => this.#includes(known, other))
  }

  /** The join of two sets of alternatives. Past the limit, the unknown value stands for those that are dropped. */
  union(first: readonly T[], second: readonly T[]): readonly T[] {
    if (first === second) return first
    let all: T[] | undefined
    for (const value of second) if (!this.#includes(all ?? first, value)) (all ??= first.slice()).push(value)
    if (!all) return first
    // If `second` already holds everything, returning that same array spares the log a write.
    if (all.length === second.length && first.length > 0) return second
    if (all.length <= MAX_ALTERNATIVES) return all
    // The oldest and the newest are the likeliest to matter: a default, and what was just assigned.
    const half = MAX_ALTERNATIVES / 2
    const tracked = all.filter((value) => value !== this.kind.unknown)
    return [...tracked.slice(0, half - 1), this.kind.unknown, ...tracked.slice(-half)]
  }

  #includes(values: readonly T[], value: T): boolean {
    const { same } = this.kind
    for (const other of values) if (other === value) return true
    if (same) for (const other of values) if (same(other, value)) return true
    return false
  }
}

// oxlint-disable-next-line typescript/no-explicit-any -- cells of every type share one log
export type AnyCell = Cell<any>

/** Cells by name, made on first use. */
export class CellTable<T> {
  #cells: Map<string, Cell<T>> | undefined
  readonly #kind: CellKind<T>
  readonly #initial: ((name: string) => T) | undefined

  /** Without `initial`, a cell starts as unknown. */
  constructor(kind: CellKind<T>, initial?: (name: string) => T) {
    this.#kind = kind
    this.#initial = initial
  }

  get isEmpty(): boolean {
    return this.#cells === undefined
  }

  find(name: string): Cell<T> | undefined {
    return this.#cells?.get(name)
  }

  cell(name: string, createdAt = 0): Cell<T> {
    let cell = this.#cells?.get(name)
    if (cell) return cell
    cell = new Cell(this.#kind, [this.#initial ? this.#initial(name) : this.#kind.unknown], createdAt)
    ;(this.#cells ??= new Map()).set(name, cell)
    return cell
  }

  names(): string[] {
    return [...(this.#cells?.keys() ?? [])]
  }
}
