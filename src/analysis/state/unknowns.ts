import type { UnknownSource } from '../resolution.ts'
import { ANYTHING, asWildcard, fillGaps, gapsIn, hasGap, numberedGap, type Template, WILDCARD } from '../template.ts'
import { type Value, valueOf } from '../value.ts'

/** Bounds the recursion and the work of revealing one value. */
const MAX_DERIVATIONS = 64
const MAX_REVEALED_LENGTH = 4 * 1024 * 1024

interface Deferred {
  readonly compute: () => Template
  /** How many deferred texts it rests on, itself included. */
  readonly weight: number
  /** The one file that the text comes from. */
  readonly path: string | undefined
  text?: Template
}

/** Hands out gaps. A deferred gap stands for text on disk, which is read only if someone asks for it. */
export class Unknowns {
  /** Gap 1 is never handed out, since constants such as `ONE_ARGUMENT` are spelled with it. */
  #count = 1
  #deferred: Map<Template, Deferred> | undefined
  #sources: Map<Template, UnknownSource> | undefined

  fresh(source?: UnknownSource): Template {
    const gap = numberedGap(++this.#count)
    if (source) (this.#sources ??= new Map()).set(gap, source)
    return gap
  }

  sourcesOf(text: Template): UnknownSource[] {
    return [...new Set(gapsIn(text))].flatMap((gap) => this.#sources?.get(gap) ?? [])
  }

  /** Gives each gap that has no number a new one, so that the text equals itself from now on. */
  numbered(text: Template): Template {
    if (!hasGap(text)) return text
    return fillGaps(text, (gap) =>
      gap === ANYTHING ? this.fresh() : gap === WILDCARD ? asWildcard(this.fresh()) : gap,
    )
  }

  defer(compute: () => Template, weight = 1, path?: string): Template {
    const gap = this.fresh()
    ;(this.#deferred ??= new Map()).set(gap, { compute, weight, path })
    return gap
  }

  isDeferred(text: Template): boolean {
    return this.#weightOf(text) > 0
  }

  /** The file on disk that all of a text comes from. */
  pathBehind(text: Template): string | undefined {
    return this.#deferred?.get(text)?.path
  }

  /** Applies `edit` now or, if the text rests on the disk, when it is revealed. */
  derive(text: Template, edit: (text: Template) => Template): Template {
    const weight = this.#weightOf(text)
    if (weight === 0) return edit(text)
    return weight < MAX_DERIVATIONS
      ? this.defer(() => edit(this.#force(text)), weight + 1, this.pathBehind(text))
      : ANYTHING
  }

  reveal(text: Template): Value {
    return this.isDeferred(text) ? { ...valueOf(this.#force(text)), fromDisk: true } : valueOf(text)
  }

  #weightOf(text: Template): number {
    if (!this.#deferred || !hasGap(text)) return 0
    return gapsIn(text).reduce((sum, gap) => sum + (this.#deferred?.get(gap)?.weight ?? 0), 0)
  }

  #force(text: Template): Template {
    let length = 0
    return fillGaps(text, (gap) => {
      const deferred = this.#deferred?.get(gap)
      if (!deferred) return gap
      length += (deferred.text ??= deferred.compute()).length
      return length > MAX_REVEALED_LENGTH ? ANYTHING : deferred.text
    })
  }
}
