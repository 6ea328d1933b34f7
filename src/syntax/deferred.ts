// Bash reads the bodies of heredocs and backquotes only when it runs them. Here each gets a pass of its own.
import { append, type DeferredSubstitution, type HeredocBody, SideTables } from './side-tables.ts'
import { NONE, text, unparsed } from './build/shared.ts'
import { withoutExpansions } from './build/words.ts'
import { DerivedText } from './derived-text.ts'
import { ambiguousHeredoc, isLimit, tooComplex } from './errors.ts'
import { ANSI_C_ESCAPE, decodeAnsiC, ESCAPE, ESCAPE_IN_STRING } from './escapes.ts'
import { Entry } from './kinds.generated.ts'
import { openLiveQuotes } from './live-quotes.ts'
import type { Heredoc, Node, Redirect, Statement, WordPart } from './nodes/index.ts'
import { replay } from './replay.ts'
import { walk } from './walk.ts'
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

/** A text whose heredocs and backquotes are being read. */
export interface Outer {
  readonly source: string
  /** Gets their comments. A syntax error in one of them is no error of the script's, but reaching the limit is. */
  readonly report: Pick<SideTables, 'comments' | 'errors'>
  /** How deep they lie in others, from 1. */
  readonly depth: number
}

/** Parses the heredocs and backquotes that a pass has `found`, and fills them into its `nodes`. */
export function readDeferred(outer: Outer, nodes: readonly Node[], found: SideTables, entry: Entry): void {
  const { source, report } = outer
  if (found.hasEnclosedQuotes) {
    openLiveQuotes(source, nodes, entry === Entry.Heredoc, ({ kind }, from, to) => {
      if (kind === 'single-quoted') return read(outer, from, to, Entry.Heredoc) as WordPart[]
      const decoded = new DerivedText(source, from, to, ANSI_C_ESCAPE, decodeAnsiC)
      return readDerived(outer, decoded, Entry.Heredoc) as WordPart[]
    })
  }
  let substitutionEnds: Map<Node, number> | undefined
  for (let at = 0; at < found.bodies.length; at++) {
    const body = found.bodies[at]!
    const redirect = found.redirects[body.ordinal]
    if (!redirect) continue
    const { target } = redirect
    if (literalOf(target) === undefined) redirect.target = { ...target, parts: withoutExpansions(source, target.parts) }
    // The scanner may have misread such a delimiter, and taken the commands after the heredoc for its body.
    if (!body.closed && UNUSUAL_DELIMITER.test(target.text)) {
      report.errors = append(report.errors, ambiguousHeredoc('unended', target))
    } else if (!startsOnNextLine(source, redirect.end, body.start)) {
      // Once its substitution has closed, Bash starts a body at the very next line break, even inside a quote.
      const closed = (substitutionEnds ??= substitutionEndsIn(nodes)).get(redirect) ?? body.start
      const isFirst = (found.bodies[at - 1]?.end ?? 0) <= closed
      if (closed < body.start && isFirst && !startsOnNextLine(source, closed, body.start)) {
        report.errors = append(report.errors, ambiguousHeredoc('stranded', redirect))
      }
    }
    redirect.heredoc = readHeredoc(outer, body, redirect.operator === '<<-')
  }
  for (let at = 0; at < found.substitutions.length; at++) {
    found.substitutions[at]!.node.body = readSubstitution(outer, found.substitutions[at]!)
  }
}

export function startsOnNextLine(source: string, from: number, bodyStart: number): boolean {
  const lineEnd = source.indexOf('\n', from)
  return lineEnd === -1 || lineEnd + 1 >= bodyStart
}

/** For each redirect, the end of the innermost substitution around it. */
function substitutionEndsIn(roots: readonly Node[]): Map<Node, number> {
  const ends = new Map<Redirect, number>()
  const open: number[] = []
  for (const root of roots) {
    walk(root, (node) => {
      if (node.kind === 'heredoc') return false
      while (open.at(-1)! <= node.start) open.pop()
      if (node.kind === 'substitution' || node.kind === 'process-substitution') open.push(node.end)
      else if (node.kind === 'redirect' && open.length > 0) ends.set(node, open.at(-1)!)
      return true
    })
  }
  return ends
}

export function readSubstitution(outer: Outer, { node, inString }: DeferredSubstitution): readonly Statement[] {
  const escapes = node.opener === '$(' ? undefined : inString ? ESCAPE_IN_STRING : ESCAPE
  const from = outer.source.indexOf(node.opener.at(-1)!, node.start) + 1
  return read(outer, from, node.end - 1, Entry.Backquoted, escapes) as Statement[]
}

export function readHeredoc(outer: Outer, { start, end, quoted, closed }: HeredocBody, stripsTabs: boolean): Heredoc {
  const removed = stripsTabs ? CONTINUATION_OR_LEADING_TABS : CONTINUATION
  const parts = quoted
    ? literalLines(outer.source, start, end, stripsTabs)
    : (read(outer, start, end, Entry.Heredoc, removed) as Heredoc['parts'])
  return { kind: 'heredoc', start, end, quoted, closed, parts }
}

function literalLines(source: string, start: number, end: number, stripsTabs: boolean): Heredoc['parts'] {
  const lines = source.slice(start, end)
  return start === end ? [] : [text(start, end, stripsTabs ? lines.replace(LEADING_TABS, '') : lines)]
}

function read(outer: Outer, from: number, to: number, entry: Entry, removed?: RegExp): readonly Node[] {
  const { source, report, depth } = outer
  if (depth > MAX_DEPTH) {
    report.errors = append(report.errors, tooComplex(from, to))
    return [unparsed(source, from, to, NONE)]
  }
  const body = source.slice(from, to)
  if (removed && body.search(removed) !== -1)
    return readDerived(outer, new DerivedText(source, from, to, removed), entry)

  const { nodes, tables } = replay(source, body, from, entry)
  if (tables) {
    report.comments = tables.comments.reduce(append, report.comments)
    report.errors = tables.errors.filter(isLimit).reduce(append, report.errors)
    readDeferred({ source, report, depth: depth + 1 }, nodes, tables, entry)
  }
  return nodes
}

function readDerived({ report, depth }: Outer, derived: DerivedText, entry: Entry): readonly Node[] {
  const found = new SideTables()
  const nodes = read({ source: derived.text, report: found, depth }, 0, derived.text.length, entry)
  for (const node of [...nodes, ...found.comments]) derived.relocateTree(node)
  for (const error of found.errors) derived.relocate(error)
  report.comments = found.comments.reduce(append, report.comments)
  report.errors = found.errors.reduce(append, report.errors)
  return nodes
}
