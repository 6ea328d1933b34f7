import type { Redirection } from '../resolution.ts'
import type { Stream } from './files.ts'

/** One connection of a descriptor, in a list that runs from the latest to the earliest. */
interface RedirectLink {
  readonly descriptor: number
  /** Absent for a pipe. */
  readonly redirection: (() => Redirection) | undefined
  /** The list of redirects in the tree that it is one of. */
  readonly list: object | undefined
  readonly earlier: RedirectLink | undefined
}

/** Bounds the work for a script that reopens a descriptor with `exec` thousands of times. */
const MAX_LINKS_READ = 1024

/** The open descriptors at one point. Output to a missing one is dropped, and input from it is unknown. Immutable. */
export class Descriptors {
  static readonly INHERITED = new Descriptors()

  input: Stream | undefined
  output: Stream | undefined
  errors: Stream | undefined
  /** Standard input is still that of the whole script. */
  inheritsInput: boolean
  others: ReadonlyMap<number, Stream | undefined> | undefined
  latest: RedirectLink | undefined

  constructor(from?: Descriptors) {
    this.input = from?.input
    this.output = from?.output
    this.errors = from?.errors
    this.inheritsInput = from?.inheritsInput ?? true
    this.others = from?.others
    this.latest = from?.latest
  }

  get(descriptor: number): Stream | undefined {
    if (descriptor === 0) return this.input
    return descriptor === 1 ? this.output : descriptor === 2 ? this.errors : this.others?.get(descriptor)
  }

  with(descriptor: number, stream: Stream | undefined, redirection?: () => Redirection, list?: object): Descriptors {
    const next = new Descriptors(this)
    if (descriptor === 0) {
      next.input = stream
      next.inheritsInput = false
    } else if (descriptor === 1) next.output = stream
    else if (descriptor === 2) next.errors = stream
    else next.others = new Map(this.others).set(descriptor, stream)
    if (redirection || this.latest) next.latest = { descriptor, redirection, list, earlier: this.latest }
    return next
  }

  /** Those in force, outermost first. In `a >x >y` both count, since `x` is emptied too. */
  redirections(): Redirection[] {
    const found: Redirection[] = []
    const connectedBy = new Map<number, object | undefined>()
    for (let link = this.latest, count = 0; link && count < MAX_LINKS_READ; link = link.earlier, count++) {
      if (!connectedBy.has(link.descriptor)) connectedBy.set(link.descriptor, link.list)
      if (link.redirection && connectedBy.get(link.descriptor) === link.list) found.push(link.redirection())
    }
    return found.reverse()
  }
}
