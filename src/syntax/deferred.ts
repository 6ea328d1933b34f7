// Bash reads the bodies of heredocs and backquotes only when it runs them. Here each gets a pass of its own.
import type { Span } from '../text/span.ts'
import { append, SideTables, type HeredocBody } from './side-tables.ts'
import { NONE, text, unparsed } from './build/shared.ts'
import { withoutExpansions } from './build/words.ts'
import { DerivedText } from './derived-text.ts'
import { isLimit, tooComplex, unendedHeredoc } from './errors.ts'
import { ESCAPE, ESCAPE_IN_STRING } from './escapes.ts'
import { Entry } from './kinds.generated.ts'
import { openLiveQuotes } from './live-quotes.ts'
import type { Heredoc, Node, Statement, WordPart } from './nodes/index.ts'
import { replay } from './replay.ts'
import { literalOf } from './words.ts'

/** How deep such bodies may lie in one another. Each level reads its text once more. */
const MAX_DEPTH = 32

/** What Bash removes from a heredoc first. A pattern's group is what remains of a match. */
const LEADING_TABS = /(?<![^\n])\t+/g
/** A backslash before a newline, unless it is itself escaped. */
const CONTINUATION = /\\\n(?<=(?<!\\)(?:\\\\)*\\\n)(\t*)/g
/** Tabs after a continuation do not lead a line, and stay. */
const CONTINUATION_OR_LEADING_TABS = new RegExp(`${CONTINUATION.source}|${LEADING_TABS.source}`, 'g')

const UNUSUAL_DELIMITER = /[`(]|\$['{[]/

/** A syntax error in a later pass is no error of the script's, but reaching the limit is. */
type Report = Pick<SideTables, 'comments' | 'errors'>

/** Parses the heredocs and backquotes that a pass has `found`, and fills them into its `nodes`. */
export function readDeferred(
  source: string,
  nodes: readonly Node[],
  found: SideTables,
  entry: Entry,
  report: Report,
  depth: number,
): void {
  if (found.hasEnclosedQuotes) {
    const readQuoted = ({ start, end }: Span) =>
      read(source, start + 1, end - 1, Entry.Heredoc, undefined, report, depth)
    openLiveQuotes(nodes, entry === Entry.Heredoc, (part) => readQuoted(part) as WordPart[])
  }
  for (let at = 0; at < found.bodies.length; at++) {
    const body = found.bodies[at]!
    const redirect = found.redirects[body.ordinal]
    if (!redirect) continue
    const { target } = redirect
    if (literalOf(target) === undefined) redirect.target = { ...target, parts: withoutExpansions(source, target.parts) }
    // The scanner may have misread such a delimiter, and taken the commands after the heredoc for its body.
    if (!body.closed && UNUSUAL_DELIMITER.test(target.text)) {
      report.errors = append(report.errors, unendedHeredoc(target.start, target.end))
    }
    redirect.heredoc = heredoc(source, body, redirect.operator === '<<-', report, depth)
  }
  for (let at = 0; at < found.substitutions.length; at++) {
    const { node, inString } = found.substitutions[at]!
    const escapes = node.opener === '$(' ? undefined : inString ? ESCAPE_IN_STRING : ESCAPE
    const from = source.indexOf(node.opener.at(-1)!, node.start) + 1
    node.body = read(source, from, node.end - 1, Entry.Backquoted, escapes, report, depth) as Statement[]
  }
}

function heredoc(source: string, body: HeredocBody, stripsTabs: boolean, report: Report, depth: number): Heredoc {
  const { start, end, quoted, closed } = body
  const parts = quoted
    ? literalLines(source, start, end, stripsTabs)
    : (read(
        source,
        start,
        end,
        Entry.Heredoc,
        stripsTabs ? CONTINUATION_OR_LEADING_TABS : CONTINUATION,
        report,
        depth,
      ) as Heredoc['parts'])
  return { kind: 'heredoc', start, end, quoted, closed, parts }
}

function literalLines(source: string, start: number, end: number, stripsTabs: boolean): Heredoc['parts'] {
  const lines = source.slice(start, end)
  return start === end ? [] : [text(start, end, stripsTabs ? lines.replace(LEADING_TABS, '') : lines)]
}

function read(
  source: string,
  from: number,
  to: number,
  entry: Entry,
  removed: RegExp | undefined,
  report: Report,
  depth: number,
): readonly Node[] {
  if (depth > MAX_DEPTH) {
    report.errors = append(report.errors, tooComplex(from, to))
    return [unparsed(source, from, to, NONE)]
  }
  const body = source.slice(from, to)
  if (removed && body.search(removed) !== -1)
    return readDerived(new DerivedText(source, from, to, removed), entry, report, depth)

  const { nodes, tables } = replay(source, body, from, entry)
  if (tables) {
    report.comments = tables.comments.reduce(append, report.comments)
    report.errors = tables.errors.filter(isLimit).reduce(append, report.errors)
    readDeferred(source, nodes, tables, entry, report, depth + 1)
  }
  return nodes
}

function readDerived(derived: DerivedText, entry: Entry, report: Report, depth: number): readonly Node[] {
  const found = new SideTables()
  const nodes = read(derived.text, 0, derived.text.length, entry, undefined, found, depth)
  for (const node of [...nodes, ...found.comments]) derived.relocateTree(node)
  for (const error of found.errors) derived.relocate(error)
  report.comments = found.comments.reduce(append, report.comments)
  report.errors = found.errors.reduce(append, report.errors)
  return nodes
}
