import { NONE, text, unparsed } from './build/shared.ts'
import { withoutExpansions } from './build/words.ts'
import { DerivedText } from './derived-text.ts'
import { tooComplex } from './errors.ts'
import type { Comment, Heredoc, Node, ParseError, Script, Statement } from './nodes/index.ts'
import { type Asides, type HeredocBody, replay } from './replay.ts'

/** The longest source that `parse` reads, in UTF-16 code units. */
export const MAX_SOURCE_LENGTH = 20 * 1024 * 1024

/** How deep backquotes and expanding heredocs may lie in one another. Each level reads its text once more. */
const MAX_PASSES = 32

/** In each pattern the group is what remains of a match. */
const BACKQUOTE_ESCAPE = /\\([$`\\])/g
const BACKQUOTE_ESCAPE_IN_STRING = /\\([$`\\"])/g
const LEADING_TABS = /(?<![^\n])\t+()/g

/** Parses Bash. Bad syntax never throws: it gives `errors`, and the lines around it are still read. */
export function parse(source: string): Script {
  if (typeof source !== 'string') throw new TypeError(`parse() takes a string, but was given ${typeof source}.`)
  const end = source.length
  if (end > MAX_SOURCE_LENGTH) {
    const message = `Too long: the parser reads up to ${MAX_SOURCE_LENGTH} characters, and this is ${end}`
    return script(end, [unparsed(source, 0, end, NONE)], NONE, [{ message, start: 0, end }])
  }
  const { nodes, asides } = replay(source, 0, end, false)
  if (!asides) return script(end, nodes, NONE, NONE)

  const commentsInFirstPass = asides.comments.length
  const { comments, errors } = asides
  readDeferred(source, asides, { comments, errors, depth: 1 })
  if (comments.length > commentsInFirstPass) comments.sort((one, other) => one.start - other.start)
  return script(end, nodes, comments, errors)
}

function script(
  end: number,
  body: readonly Node[],
  comments: readonly Comment[],
  errors: readonly ParseError[],
): Script {
  return { kind: 'script', start: 0, end, body: body as readonly Statement[], comments, errors }
}

/** Where a later pass reports. A syntax error in one is no error of the script's, but reaching the limit is. */
interface Report {
  readonly comments: Comment[]
  readonly errors: ParseError[]
  readonly depth: number
}

/** Reads what Bash leaves until it runs a command: the bodies of heredocs and of backquotes. */
function readDeferred(source: string, { redirects, bodies, substitutions }: Asides, report: Report): void {
  for (const body of bodies) {
    const redirect = redirects[body.ordinal]
    if (!redirect) continue
    redirect.target = { ...redirect.target, parts: withoutExpansions(source, redirect.target.parts) }
    redirect.heredoc = heredoc(source, body, redirect.operator === '<<-', report)
  }
  for (const { node, inString } of substitutions) {
    const escapes = node.opener === '$(' ? undefined : inString ? BACKQUOTE_ESCAPE_IN_STRING : BACKQUOTE_ESCAPE
    const from = source.indexOf(node.opener.at(-1)!, node.start) + 1
    node.body = readRange(source, from, node.end - 1, false, escapes, report) as Statement[]
  }
}

function heredoc(
  source: string,
  { start, end, quoted, closed }: HeredocBody,
  stripsTabs: boolean,
  report: Report,
): Heredoc {
  const parts = quoted
    ? literalLines(source, start, end, stripsTabs)
    : (readRange(source, start, end, true, stripsTabs ? LEADING_TABS : undefined, report) as Heredoc['parts'])
  return { kind: 'heredoc', start, end, quoted, closed, parts }
}

function literalLines(source: string, start: number, end: number, stripsTabs: boolean): Heredoc['parts'] {
  const lines = source.slice(start, end)
  return lines === '' ? NONE : [text(start, end, stripsTabs ? lines.replace(LEADING_TABS, '') : lines)]
}

function readRange(
  source: string,
  from: number,
  to: number,
  isHeredoc: boolean,
  removed: RegExp | undefined,
  report: Report,
): readonly Node[] {
  if (report.depth > MAX_PASSES) {
    report.errors.push(tooComplex(from, to))
    return [unparsed(source, from, to, NONE)]
  }
  if (removed && source.slice(from, to).search(removed) !== -1) {
    return readDerived(new DerivedText(source, from, to, removed), isHeredoc, report)
  }
  const { nodes, asides } = replay(source, from, to, isHeredoc)
  if (asides) {
    for (const comment of asides.comments) report.comments.push(comment)
    readDeferred(source, asides, { ...report, depth: report.depth + 1 })
  }
  return nodes
}

function readDerived(derived: DerivedText, isHeredoc: boolean, report: Report): readonly Node[] {
  const found: Report = { comments: [], errors: [], depth: report.depth }
  const nodes = readRange(derived.text, 0, derived.text.length, isHeredoc, undefined, found)
  for (const node of [...nodes, ...found.comments]) derived.relocateTree(node)
  for (const comment of found.comments) report.comments.push(comment)
  for (const error of found.errors) {
    derived.relocate(error)
    report.errors.push(error)
  }
  return nodes
}
