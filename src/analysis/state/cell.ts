const MAX_ALTERNATIVES = 16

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
  /** Zero for state that is always there, though its cell is made on first use. */
  readonly createdAt: number

  constructor(kind: CellKind<T>, initial: readonly T[], createdAt = 0) {
    this.kind = kind
    this.createdAt = createdAt
    this.alternatives = initial
  }

  covers(known: readonly T[], others: readonly T[]): boolean {
    return known === others || others.every((other) => this.#includes(known, other))
  }

  union(first: readonly T[], second: readonly T[]): readonly T[] {
    if (first === second) return first
    if (this.kind.merge) {
      const merged = this.kind.merge(first[0]!, second[0]!)
      return merged === second[0] ? second : merged === first[0] ? first : [merged]
    }
    let all = first
    for (const value of second) if (!this.#includes(all, value)) all = all.concat([value])
    if (all === first) return first
    // Keeping the very same list saves a write, which every join point around this one would have to join again.
    if (all.length === second.length && first.length > 0) return second
    if (all.length <= MAX_ALTERNATIVES) return all
    // The oldest and the newest are the likeliest to matter: a default, and what was just assigned.
    const half = MAX_ALTERNATIVES / 2
    const tracked = all.filter((value) => value !== this.kind.unknown)
    return [...tracked.slice(0, half - 1), this.kind.unknown, ...tracked.slice(-half)]
  }

  #includes(values: readonly T[], value: T): boolean {
    if (values.includes(value)) return true
    const { same } = this.kind
    if (same) for (const other of values) if (same(other, value)) return true
    return false
  }
}

// oxlint-disable-next-line typescript/no-explicit-any -- cells of every type share one log
export type AnyCell = Cell<any>

/** Cells by name, made on first use. */
export class CellTable<T> {
  readonly #cells = new Map<string, Cell<T>>()
  readonly kind: CellKind<T>
  readonly initial: (name: string) => T

  constructor(kind: CellKind<T>, initial: (name: string) => T = () => kind.unknown) {
    this.kind = kind
    this.initial = initial
  }

  get isEmpty(): boolean {
    return this.#cells.size === 0
  }

  find(name: string): Cell<T> | undefined {
    return this.#cells.get(name)
  }

  cell(name: string, createdAt = 0): Cell<T> {
    let cell = this.#cells.get(name)
    if (!cell) this.#cells.set(name, (cell = new Cell(this.kind, [this.initial(name)], createdAt)))
    return cell
  }

  names(): string[] {
    return [...this.#cells.keys()]
  }
}
