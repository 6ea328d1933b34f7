import { buildRule } from './build/rules.ts'
import { type Draft, NONE, unparsed, word } from './build/shared.ts'
import { buildToken } from './build/tokens.ts'
import { RECORD_SIZE, theCore } from './core.ts'
import { type OpenConstruct, tooComplex, unclosedQuote, unexpected } from './errors.ts'
import { Kind, OPERATORS } from './kinds.generated.ts'
import type { Comment, Node, ParseError, Redirect, Substitution } from './nodes/index.ts'

/** One pass of the core over a text. */
export interface Pass {
  /** Statements, or for a heredoc's body its parts. */
  nodes: readonly Node[]
  /** Absent for most commands, which have none of these. */
  asides: Asides | undefined
}

/** What a pass finds beside the tree. */
export interface Asides {
  readonly comments: Comment[]
  readonly errors: ParseError[]
  /** Each redirect that wants a heredoc, by the ordinal that its body gives. */
  readonly redirects: Draft<Redirect>[]
  readonly bodies: HeredocBody[]
  readonly substitutions: { readonly node: Draft<Substitution>; readonly start: number; readonly inString: boolean }[]
  open: OpenConstruct | undefined
}

export interface HeredocBody {
  readonly ordinal: number
  readonly start: number
  readonly end: number
  readonly quoted: boolean
  closed: boolean
}

const noAsides = (): Asides => ({
  comments: [],
  errors: [],
  redirects: [],
  bodies: [],
  substitutions: [],
  open: undefined,
})

/** Parses `source` between `from` and `to`, replaying the core's records on a stack of values. */
export function replay(source: string, from: number, to: number, isHeredoc: boolean): Pass {
  const core = theCore()
  const stack: unknown[] = [null, null, null, null, null, null, null, null, null, null, null, null]
  let height = 0
  let asides: Asides | undefined

  for (let batch = core.start(source.slice(from, to), from, isHeredoc); ; batch = core.resume()) {
    const { records } = core
    for (let at = 0, last = Math.abs(batch) * RECORD_SIZE; at < last; at += RECORD_SIZE) {
      const kind: Kind = records[at]!
      const start = records[at + 1]!
      const end = records[at + 2]!
      const detail = records[at + 3]!

      if (kind === Kind.Word && detail === 0) stack[height++] = word(source, start, end, NONE)
      else if (kind >= Kind.FirstOperator) stack[height++] = OPERATORS[kind - Kind.FirstOperator]
      else if (kind > Kind.Program) {
        height -= detail
        const node = buildRule(kind, source, start, end, copy(stack, height, detail) as never)
        if (kind === Kind.HeredocRedirect) (asides ??= noAsides()).redirects.push(node as Redirect)
        stack[height++] = node
      } else if (kind === Kind.DeferredSubstitution) {
        const node: Substitution = {
          kind: 'substitution',
          start,
          end,
          opener: source[start] === '`' ? '`' : '$(',
          body: NONE,
        }
        ;(asides ??= noAsides()).substitutions.push({ node, start, inString: detail !== 0 })
        stack[height++] = node
      } else if (kind === Kind.Skipped) {
        forgetFrom(start, asides!)
        height = detail
        stack[height++] = unparsed(source, start, end, NONE)
      } else if (isAside(kind)) setAside(kind, source, start, end, detail, (asides ??= noAsides()))
      else stack[height++] = buildToken(kind, source, start, end, detail !== 0)
    }
    if (batch >= 0) return { nodes: copy(stack, 0, height) as Node[], asides }
  }
}

/** Nearly every node has few children, and a literal makes a short array several times faster than `slice` does. */
function copy(stack: unknown[], from: number, count: number): readonly unknown[] {
  switch (count) {
    case 0:
      return NONE
    case 1:
      return [stack[from]]
    case 2:
      return [stack[from], stack[from + 1]]
    case 3:
      return [stack[from], stack[from + 1], stack[from + 2]]
    case 4:
      return [stack[from], stack[from + 1], stack[from + 2], stack[from + 3]]
    default:
      return stack.slice(from, from + count)
  }
}

const isAside = (kind: Kind): boolean => kind < Kind.Skipped || (kind >= Kind.Comment && kind <= Kind.HeredocEnd)

function setAside(kind: Kind, source: string, start: number, end: number, detail: number, asides: Asides): void {
  switch (kind) {
    case Kind.Comment:
      asides.comments.push({ kind: 'comment', start, end, text: source.slice(start, end) })
      break
    case Kind.HeredocBody:
    case Kind.QuotedHeredocBody:
      asides.bodies.push({ ordinal: detail, start, end, quoted: kind === Kind.QuotedHeredocBody, closed: false })
      break
    case Kind.HeredocEnd:
      asides.bodies[asides.bodies.length - 1]!.closed = true
      break
    case Kind.OpenConstruct:
      asides.open = { start, pair: detail }
      break
    case Kind.Unexpected:
      asides.errors.push(unexpected(source, start, end, detail, asides.open))
      asides.open = undefined
      break
    case Kind.UnclosedQuote:
      asides.errors.push(unclosedQuote(source, start))
      break
    default:
      asides.errors.push(tooComplex(start, end))
  }
}

/** Drops what was found in a line that then proved faulty. */
function forgetFrom(start: number, { comments, redirects, bodies, substitutions }: Asides): void {
  for (const list of [comments, redirects, bodies, substitutions]) {
    while (list.length > 0 && list.at(-1)!.start >= start) list.pop()
  }
}
