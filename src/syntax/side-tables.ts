import { type Draft, NONE } from './build/shared.ts'
import { type OpenConstruct, tooComplex, unclosedQuote, unexpected } from './errors.ts'
import { Kind } from './kinds.generated.ts'
import type { Comment, ParseError, Redirect, Substitution } from './nodes/index.ts'

export interface HeredocBody {
  /** Which of `redirects` it belongs to. */
  readonly ordinal: number
  readonly start: number
  readonly end: number
  readonly quoted: boolean
  closed: boolean
}

export interface DeferredSubstitution {
  readonly start: number
  readonly node: Draft<Substitution>
  readonly inString: boolean
}

/** Most lists stay empty or get one item, where a first `push` would make room for seventeen. */
export function append<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) return [item]
  ;(list as Item[]).push(item)
  return list
}

/** Comments, errors and pending heredocs and backquotes, collected in one pass of the core. */
export class SideTables {
  comments: readonly Comment[] = NONE
  errors: readonly ParseError[] = NONE
  /** The redirects that wait for a heredoc's body. */
  redirects: readonly Draft<Redirect>[] = NONE
  bodies: readonly HeredocBody[] = NONE
  substitutions: readonly DeferredSubstitution[] = NONE
  /** Some single quotes stand in brackets or braces, and so may need a second look. */
  hasEnclosedQuotes = false
  #open: OpenConstruct | undefined = undefined

  /** Takes a record that leaves no value on the stack. */
  note(kind: Kind, source: string, start: number, end: number, detail: number): void {
    switch (kind) {
      case Kind.Comment:
        this.comments = append(this.comments, { kind: 'comment', start, end, text: source.slice(start, end) })
        break
      case Kind.HeredocBody:
      case Kind.QuotedHeredocBody: {
        const quoted = kind === Kind.QuotedHeredocBody
        this.bodies = append(this.bodies, { ordinal: detail, start, end, quoted, closed: false })
        break
      }
      case Kind.HeredocEnd:
        this.bodies[this.bodies.length - 1]!.closed = true
        break
      case Kind.OpenConstruct:
        this.#open = { start, pair: detail }
        break
      case Kind.Unexpected:
        this.errors = append(this.errors, unexpected(source, start, end, detail, this.#open))
        this.#open = undefined
        break
      case Kind.UnclosedQuote:
        this.errors = append(this.errors, unclosedQuote(source, start))
        break
      default:
        this.errors = append(this.errors, tooComplex(start, end))
    }
  }

  awaitHeredoc(redirect: Redirect): void {
    this.redirects = append(this.redirects, redirect)
  }

  /** Gives a node whose body a later pass fills in. */
  deferSubstitution(source: string, start: number, end: number, inString: boolean): Substitution {
    const opener = source[start] === '`' ? '`' : '$('
    const node: Substitution = { kind: 'substitution', start, end, opener, body: NONE }
    this.substitutions = append(this.substitutions, { start, node, inString })
    return node
  }

  /** Drops what was found in a line that then proved faulty. */
  forgetFrom(start: number): void {
    for (const list of [this.comments, this.redirects, this.bodies, this.substitutions]) {
      while (list.length > 0 && list.at(-1)!.start >= start) (list as unknown[]).pop()
    }
  }
}
