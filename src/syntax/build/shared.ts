import type { Text, Unparsed, Word, WordPart } from '../nodes/index.ts'

/** Every empty list in every tree. */
export const NONE: readonly never[] = Object.freeze([])

/** A node that is still being built. */
export type Draft<Node> = { -readonly [Key in keyof Node]: Node[Key] }

/** `slice`, but several times faster on the few children that nearly every node has. */
export function copy(stack: readonly unknown[], from: number, to: number): readonly unknown[] {
  const values = new Array<unknown>(to - from)
  for (let at = from; at < to; at++) values[at - from] = stack[at]
  return values
}

export const text = (start: number, end: number, value: string): Text => ({ kind: 'text', start, end, value })

export function word(source: string, start: number, end: number, parts: readonly WordPart[]): Word {
  return { kind: 'word', start, end, text: source.slice(start, end), parts }
}

export function unparsed(source: string, start: number, end: number, parts: Unparsed['parts']): Unparsed {
  return { kind: 'unparsed', start, end, text: source.slice(start, end), parts }
}

/** The grammar reads nested brackets as texts of their own. Readers get one text for each run. */
export function joinTexts(parts: readonly WordPart[]): readonly WordPart[] {
  const joined: WordPart[] = []
  for (const part of parts) {
    const last = joined.at(-1)
    if (last?.kind === 'text' && part.kind === 'text') {
      joined[joined.length - 1] = text(last.start, part.end, last.value + part.value)
    } else joined.push(part)
  }
  return joined
}

/** A word from parts that may turn out to be nothing but text, which makes it a plain word. */
export function joinedWord(source: string, start: number, end: number, parts: readonly WordPart[]): Word {
  const joined = parts.length > 1 ? joinTexts(parts) : parts
  const [first] = joined
  const isPlain = !first || (first.kind === 'text' && first.value.length === end - start)
  return word(source, start, end, isPlain ? NONE : joined)
}
