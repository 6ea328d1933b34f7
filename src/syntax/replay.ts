import { SideTables } from './side-tables.ts'
import { buildRule } from './build/rules.ts'
import { copy, NONE, unparsed, word } from './build/shared.ts'
import { commandOfWords } from './build/statements.ts'
import { buildToken } from './build/tokens.ts'
import { RECORD_SIZE, theCore } from './core.ts'
import { type Entry, Kind, OPERATORS } from './kinds.generated.ts'
import type { Node, Redirect, Word } from './nodes/index.ts'

/** One pass of the core over a text. */
interface Pass {
  /** Statements, or for a heredoc's body its parts. */
  readonly nodes: readonly Node[]
  /** Absent for most commands, which have none. */
  readonly tables: SideTables | undefined
}

export const isEnclosedQuote = (kind: Kind, detail: number): boolean =>
  detail !== 0 && (kind === Kind.RawString || kind === Kind.AnsiCString)

/** Parses `text`, which lies at `origin` in `source`, by replaying the core's records on a stack of values. */
export function replay(source: string, text: string, origin: number, entry: Entry): Pass {
  const core = theCore()
  let batch = core.start(text, origin, entry)
  const stack = new Array<unknown>(Math.abs(batch))
  let height = 0
  // No assignment or redirect lies higher on the stack than this, so a command that starts above it is all words.
  let lastNonWord = -1
  let tables: SideTables | undefined

  for (const { records } = core; ; batch = core.resume()) {
    for (let at = 0, last = Math.abs(batch) * RECORD_SIZE; at < last; at += RECORD_SIZE) {
      const kind: Kind = records[at]!
      const start = records[at + 1]!
      const end = records[at + 2]!
      const detail = records[at + 3]!
      let value: unknown

      if (kind === Kind.Word && detail === 0) value = word(source, start, end, NONE)
      else if (kind === Kind.Command && height - detail > lastNonWord) {
        height -= detail
        value = commandOfWords(start, end, copy(stack, height, height + detail) as Word[])
      } else if (kind >= Kind.FirstOperator) value = OPERATORS[kind - Kind.FirstOperator]
      else if (kind >= Kind.FirstRule) {
        height -= detail
        value = buildRule(kind, source, start, end, stack, height, height + detail)
        if (kind === Kind.FileRedirect || kind === Kind.HeredocRedirect || kind === Kind.VariableAssignment)
          lastNonWord = height
        else if (kind === Kind.Command) lastNonWord = Math.min(lastNonWord, height - 1)
        if (kind === Kind.HeredocRedirect) (tables ??= new SideTables()).awaitHeredoc(value as Redirect)
      } else if (kind < Kind.Skipped) {
        ;(tables ??= new SideTables()).note(kind, source, start, end, detail)
        continue
      } else if (kind === Kind.Skipped) {
        tables!.forgetFrom(start)
        height = detail
        value = unparsed(source, start, end, NONE)
      } else if (kind === Kind.DeferredSubstitution) {
        value = (tables ??= new SideTables()).deferSubstitution(source, start, end, detail !== 0)
      } else {
        if (isEnclosedQuote(kind, detail)) (tables ??= new SideTables()).hasEnclosedQuotes = true
        value = buildToken(kind, source, start, end, detail !== 0)
      }

      stack[height++] = value
    }
    if (batch >= 0) return { nodes: copy(stack, 0, height) as Node[], tables }
  }
}
