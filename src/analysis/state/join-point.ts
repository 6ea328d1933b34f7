import type { AnyCell } from './cell.ts'
import type { StateLog } from './state-log.ts'

/** A place where paths meet, such as the end of an `if` or the target of `break`. */
export class JoinPoint {
  #lastArrival: number | undefined
  /** Only the cells on which the paths that arrived may differ. */
  #joined: Map<AnyCell, readonly unknown[]> | undefined
  readonly log: StateLog

  constructor(log: StateLog) {
    this.log = log
  }

  get reached(): boolean {
    return this.#lastArrival !== undefined
  }

  /** Notes that the present path may lead here. The path itself goes on. */
  arrive(): void {
    if (!this.log.reachable) return
    if (this.#lastArrival !== undefined) {
      for (const { cell, before } of this.log.changesSince(this.#lastArrival)) {
        if (before === cell.alternatives) continue
        const joined = (this.#joined ??= new Map())
        joined.set(cell, cell.union(joined.get(cell) ?? before, cell.alternatives))
      }
    }
    this.#lastArrival = this.log.now
  }

  /** Ends the present path here. */
  jump(): void {
    this.arrive()
    this.log.reachable = false
  }

  /** Drops the present path, and goes on from those that arrived. */
  resume(): void {
    if (this.#lastArrival === undefined) return void (this.log.reachable = false)
    if (this.#lastArrival !== this.log.now) this.log.rewind(this.#lastArrival)
    this.#joined?.forEach((alternatives, cell) => this.log.write(cell, alternatives))
    this.log.reachable = true
    this.#lastArrival = this.#joined = undefined
  }

  /** Hands the paths that arrived here on to `target`. The present path goes on as it was. */
  leadTo(target: JoinPoint): void {
    if (!this.reached) return
    const present = new JoinPoint(this.log)
    present.arrive()
    this.resume()
    target.arrive()
    present.resume()
  }

  /** Goes on from the present path together with those that arrived. */
  merge(): void {
    if (!this.reached) return
    this.arrive()
    this.resume()
  }
}
