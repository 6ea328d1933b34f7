// A walk over a whole tree costs a quarter of its parse, and a search of its text a thirtieth. So the text says where a
// rule has to look, and the tree alone says what is there.
import type { Node } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { countBefore } from '../text/search.ts'
import type { ParsedSnippet } from './snippet.ts'

const QUOTING = String.raw`(?:\$?['"]|\\\n?)*`
/** Said after a first letter. No other letter comes before it, unless as in `'a\ngit'` or `env -Sgit`. */
const STARTS_NAME = String.raw`(?<!(?<![\\-]\w{0,9})\w.)`
const ESCAPED_LETTER = String.raw`\\(?:[xu]\{?0*[4-7]|0?1[0-7]{2})`

/** Finds wherever one of `names` may be written, however it is quoted or escaped, and what `others` find. */
export function traceOf(names: readonly string[], ...others: readonly string[]): RegExp {
  const spellings = names.map(([first, ...rest]) => `${first}${STARTS_NAME}${QUOTING}${rest.join(QUOTING)}\\b`)
  return new RegExp([...spellings, ESCAPED_LETTER, ...others].join('|'), 'gi')
}

/** Visits only the nodes in whose text `trace` finds something. */
export function walkAlong(trace: RegExp, { source, script }: ParsedSnippet, visit: (node: Node) => void): void {
  const found = offsetsOf(trace, source)
  if (found.length === 0) return
  // A here-document lies outside the span of its command, so the way to each is kept open.
  const offsets = [...found, ...offsetsOf(/<</g, source)].sort((a, b) => a - b)
  walk(script, (node) => (offsets[countBefore(offsets, node.start)] ?? Infinity) < node.end && visit(node))
}

export function nodesAlong<Kind extends Node['kind']>(trace: RegExp, snippet: ParsedSnippet, kind: Kind) {
  const found: Node[] = []
  walkAlong(trace, snippet, (node) => void (node.kind === kind && found.push(node)))
  return found as Extract<Node, { kind: Kind }>[]
}

/** `matchAll` would copy the pattern for each text, which takes longer than searching a short one. */
function offsetsOf(pattern: RegExp, text: string): number[] {
  const offsets: number[] = []
  for (let match; (match = pattern.exec(text));) offsets.push(match.index)
  return offsets
}
