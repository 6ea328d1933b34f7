import type { Span } from '../text/span.ts'
import type { LimitName } from './resolution.ts'
import { ANYTHING, type Template } from './template.ts'

export const LIMITS = {
  /** UTF-16 code units of source. */
  size: 4 * 1024 * 1024,
  nesting: 1000,
  /** Levels of `eval`, `-c`, `source` and aliases. */
  shells: 32,
  /** A longer expansion is an unknown value. */
  words: 10_000,
} as const

export class LimitError extends Error {
  readonly limit: LimitName
  readonly maximum: number

  constructor(limit: LimitName, maximum: number) {
    super(`The script is past the ${limit} limit of ${maximum}`)
    this.limit = limit
    this.maximum = maximum
  }
}

const CHARACTERS_PER_STEP = 64
const ITEMS_PER_STEP = 8
const ALWAYS_KEPT_LENGTH = 1024
const CLIPPED_LENGTH = 128
const FIRST_FUEL = 10_000
const MAX_FUEL = 100_000
const FIRST_STEPS = 300_000
const STEPS_PER_SOURCE_CHARACTER = 16
const MAX_STEPS = 2_000_000

/**
 * Keeps time linear in the script. Work that only adds precision, such as one more pass of a loop, needs fuel; with
 * none left, values become unknown instead. Work that cannot be skipped counts toward a limit that ends the analysis.
 */
export class Budget {
  #fuel: number
  #steps = 0
  readonly #maximum: number

  constructor(sourceLength: number) {
    this.#fuel = FIRST_FUEL + sourceLength / 16
    this.#maximum = Math.min(MAX_STEPS, FIRST_STEPS + STEPS_PER_SOURCE_CHARACTER * sourceLength)
  }

  get hasFuel(): boolean {
    return this.#fuel > 0
  }

  /** Gives a top-level statement its own share, a step for each character, so that a costly one does not blur those after it. */
  refuel({ start, end }: Span): void {
    // The other half is kept for the work that cannot be skipped.
    if (this.#steps > this.#maximum / 2) return
    this.#fuel = Math.max(this.#fuel, Math.min(MAX_FUEL, end - start))
  }

  spend(steps: number): void {
    this.#fuel -= steps
    this.#steps += steps
    if (this.#steps > this.#maximum) throw new LimitError('work', this.#maximum)
  }

  spendOnItems(count: number): void {
    this.spend(count / ITEMS_PER_STEP)
  }

  spendOnText(length: number): void {
    this.spend(length / CHARACTERS_PER_STEP)
  }

  /** Pays for handling `count` items if it can. A few are always granted. */
  affordsItems(count: number): boolean {
    return this.#affords(count / ITEMS_PER_STEP, count <= ITEMS_PER_STEP)
  }

  affordsText(length: number): boolean {
    return this.#affords(length / CHARACTERS_PER_STEP, length <= ALWAYS_KEPT_LENGTH)
  }

  /** The text itself if it can be paid for, or else its start and a gap. */
  clip(text: Template): Template {
    return this.affordsText(text.length) ? text : text.slice(0, CLIPPED_LENGTH) + ANYTHING
  }

  #affords(steps: number, trifling: boolean): boolean {
    if (steps > this.#fuel) return trifling
    this.spend(steps)
    return true
  }
}
