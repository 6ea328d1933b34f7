import { type Draft, text } from './build/shared.ts'
import type { Span } from '../text/span.ts'
import type { Node } from './nodes/index.ts'
import { walk } from './walk.ts'

/** Text that Bash parses after removing some characters from the source, with the way back to the source's offsets. */
export class DerivedText {
  readonly text: string
  readonly #source: string
  /** For each offset in `text`, where it is in the source, before any characters that were removed there. */
  readonly #offsets: Int32Array

  /** @param remainsOf What stands in for a match, which is never longer. By default it is the pattern's group. */
  constructor(source: string, start: number, end: number, removed: RegExp, remainsOf?: (match: string) => string) {
    this.#source = source
    this.#offsets = new Int32Array(end - start + 1)
    let kept = 0
    let from = start
    const keepUpTo = (to: number, skipped: number): void => {
      for (let at = from; at < to; at++) this.#offsets[++kept] = at + 1
      from = to + skipped
    }
    this.#offsets[0] = start
    this.text = source.slice(start, end).replace(removed, (match, ...captures) => {
      const at: number = captures.at(-2)
      const after: string = remainsOf ? remainsOf(match) : (captures[0] ?? '')
      keepUpTo(start + at, match.length - after.length)
      return after
    })
    keepUpTo(end, 0)
  }

  relocate(span: Draft<Span>): void {
    span.start = this.#startOf(span)
    span.end = this.#offsets[span.end]!
  }

  /** A removed backslash belongs to the character that it escaped. Removed tabs and line breaks belong to nothing. */
  #startOf({ start, end }: Span): number {
    const before = this.#offsets[start]!
    if (start === end) return before
    const character = this.#offsets[start + 1]! - 1
    const escape = character > before ? /\\\w*$/.exec(this.#source.slice(before, character)) : null
    return character - (escape?.[0].length ?? 0)
  }

  /** Moves a tree that was parsed from `text` into the source. */
  relocateTree(root: Node): void {
    walk(root, (node: Draft<Node>) => {
      if (node.kind === 'word' && node.parts.length === 0) {
        const length = this.#offsets[node.end]! - this.#startOf(node)
        // Its source has backslashes, so it is no longer a plain word.
        if (length !== node.text.length) node.parts = [text(node.start, node.end, node.text)]
      }
      this.relocate(node)
      if ('text' in node) node.text = this.#source.slice(node.start, node.end)
    })
  }
}
