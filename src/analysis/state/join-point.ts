import { ANYTHING } from '../template.ts'
import type { AnyCell } from './cell.ts'
import type { Checkpoint, StateLog } from './state-log.ts'

const REGISTER_COUNT = 4

/** A place where paths meet, such as the end of an `if` or the target of `break`. */
export class JoinPoint {
  /** The time of the latest arrival, with the registers of all arrivals joined. */
  #arrived: Checkpoint | undefined
  /** Only the cells on which the paths that arrived may differ. */
  #joined: Map<AnyCell, readonly unknown[]> | undefined
  readonly log: StateLog

  constructor(log: StateLog) {
    this.log = log
  }

  get reached(): boolean {
    return this.#arrived !== undefined
  }

  /** Notes that the present path may lead here. The path itself goes on. */
  arrive(): void {
    const { log } = this
    if (!log.reachable) return
    const arrived = this.#arrived
    if (!arrived) return void (this.#arrived = log.checkpoint())
    log.budget.spendOnItems(REGISTER_COUNT)
    if (arrived.status !== log.status) arrived.status = 'maybe'
    if (arrived.lastArgument !== log.lastArgument) arrived.lastArgument = ANYTHING
    arrived.started = arrived.started.commonStart(log.started)
    arrived.outcomes = arrived.outcomes.commonStart(log.outcomes)
    if (arrived.time === log.now) return
    for (const { cell, before } of log.changesSince(arrived.time)) {
      if (before === cell.alternatives) continue
      const joined = (this.#joined ??= new Map())
      joined.set(cell, cell.union(joined.get(cell) ?? before, cell.alternatives))
    }
    arrived.time = log.now
  }

  /** Ends the present path here. */
  jump(): void {
    this.arrive()
    this.log.reachable = false
  }

  /** Drops the present path, and goes on from those that arrived. */
  resume(): void {
    if (!this.#arrived) return void (this.log.reachable = false)
    this.log.rewind(this.#arrived)
    this.#joined?.forEach((alternatives, cell) => this.log.write(cell, alternatives))
    this.#arrived = this.#joined = undefined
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
