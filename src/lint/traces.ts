// A walk over a whole tree costs a quarter of its parse, and a search of its text far less. So the text says where the
// rules have to look, and the tree alone says what is there.
import type { Node } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { countBefore } from '../text/search.ts'
import type { ParsedSnippet } from './snippet.ts'

const QUOTING = String.raw`(?:\$?['"]|\\\n?)*`
/** Said after a first letter. No other letter comes before it, unless as in `'a\ngit'` or `env -Sgit`. */
const STARTS_NAME = String.raw`(?<!(?<![\\-]\w{0,9})\w.)`
const ESCAPED_LETTER = String.raw`\\(?:[xu]\{?0*[4-7]|0?1[0-7]{2})`

/** A pattern for a program's name, however it is quoted. */
export function traceOf([first, ...rest]: string): string {
  // V8 checks two characters at once if it can see both ahead, which makes the search twice as fast.
  const second = String.raw`(?=[${rest[0]}'"\\$])`
  return `${first}${second}${STARTS_NAME}${QUOTING}${rest.join(QUOTING)}\\b`
}

/** Follows `traces`, and any letter that is written as an escape. */
export class Tracker {
  readonly #anyTrace: RegExp

  constructor(traces: readonly string[]) {
    this.#anyTrace = new RegExp([...traces, ESCAPED_LETTER].join('|'), 'gi')
  }

  findsAny(source: string): boolean {
    return source.search(this.#anyTrace) !== -1
  }

  /** The nodes whose text has a trace, parents first. */
  nodesIn({ source, script }: ParsedSnippet): readonly Node[] {
    const found = offsetsOf(this.#anyTrace, source)
    if (found.length === 0) return []
    // A here-document lies outside the span of its command, so the way to each is kept open.
    const offsets = [...found, ...offsetsOf(/<</g, source)].sort((a, b) => a - b)
    const traced: Node[] = []
    walk(script, (node) => (offsets[countBefore(offsets, node.start)] ?? Infinity) < node.end && traced.push(node))
    return traced
  }
}

/** `matchAll` would copy the pattern for each text, which takes longer than searching a short one. */
function offsetsOf(pattern: RegExp, text: string): number[] {
  const offsets: number[] = []
  for (let match; (match = pattern.exec(text));) offsets.push(match.index)
  return offsets
}
