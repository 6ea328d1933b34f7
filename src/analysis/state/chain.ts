/**
 * A list that only grows at its end, so that paths share the part from before they split. Each link also points far
 * back, as in a skew-binary list, which makes both searches logarithmic.
 */
export class Chain<T> {
  /** Absent in the empty chain. */
  readonly last: T | undefined
  readonly #length: number
  readonly #rest: Chain<T>
  readonly #jump: Chain<T>

  constructor(rest?: Chain<T>, last?: T) {
    this.last = last
    this.#length = rest ? rest.#length + 1 : 0
    this.#rest = rest ?? this
    const far = rest && rest.#jump
    this.#jump = far && rest.#length - far.#length === far.#length - far.#jump.#length ? far.#jump : this.#rest
  }

  startsWith(start: Chain<T>): boolean {
    return this.#cutTo(start.#length) === start
  }

  /** The longest chain that both start with. */
  commonStart(other: Chain<T>): Chain<T> {
    if (this === other) return this
    let a = this.#cutTo(other.#length)
    let b = other.#cutTo(this.#length)
    while (a !== b) {
      const jumps = a.#jump !== b.#jump
      a = jumps ? a.#jump : a.#rest
      b = jumps ? b.#jump : b.#rest
    }
    return a
  }

  #cutTo(length: number): Chain<T> {
    if (this.#length <= length) return this
    return (this.#jump.#length >= length ? this.#jump : this.#rest).#cutTo(length)
  }
}
