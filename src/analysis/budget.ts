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

/** Work is counted in characters handled, since V8 keeps whole numbers unboxed. */
const STEP = 64
const ITEM = STEP / 8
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
  #spent = 0
  /** The fuel lasts until this much has been spent. */
  #fuelEnd: number
  readonly #maximum: number

  constructor(sourceLength: number) {
    this.#fuelEnd = STEP * FIRST_FUEL + (STEP / 16) * sourceLength
    this.#maximum = STEP * Math.min(MAX_STEPS, FIRST_STEPS + STEPS_PER_SOURCE_CHARACTER * sourceLength)
  }

  get hasFuel(): boolean {
    return this.#spent < this.#fuelEnd
  }

  /** Gives a top-level statement a step for each of its characters, so that a costly one does not blur the next. */
  refuel({ start, end }: Span): void {
    // Refuelling stops at half the limit. The other half is kept for the work that cannot be skipped.
    if (2 * this.#spent > this.#maximum) return
    this.#fuelEnd = Math.max(this.#fuelEnd, this.#spent + STEP * Math.min(MAX_FUEL, end - start))
  }

  spend(steps: number): void {
    this.spendOnText(STEP * steps)
  }

  spendOnItems(count: number): void {
    this.spendOnText(ITEM * count)
  }

  spendOnText(length: number): void {
    if (length > this.#maximum - this.#spent) throw new LimitError('work', this.#maximum / STEP)
    this.#spent += length | 0
  }

  /** Pays for handling `count` items if it can. A few are always granted. */
  affordsItems(count: number): boolean {
    return this.#pay(ITEM * count) || ITEM * count <= STEP
  }

  affordsText(length: number): boolean {
    return this.#pay(length) || length <= ALWAYS_KEPT_LENGTH
  }

  /** The text itself if it can be paid for, or else its start and a gap. */
  clip(text: Template): Template {
    return this.affordsText(text.length) ? text : text.slice(0, CLIPPED_LENGTH) + ANYTHING
  }

  #pay(cost: number): boolean {
    if (cost > this.#fuelEnd - this.#spent) return false
    this.spendOnText(cost)
    return true
  }
}
