import type { Heredoc, Word, WordPart } from './nodes/index.ts'

/** The parts of any word: a plain word, which stores none, gives one text part. */
export function partsOf(word: Word): readonly WordPart[] {
  return word.parts.length > 0 ? word.parts : [{ kind: 'text', start: word.start, end: word.end, value: word.text }]
}

/**
 * The text after quote removal, or `undefined` when it holds an expansion, an extglob or an array.
 * Braces, tildes and globs stay as they are written.
 */
export function literalOf(node: Word | Heredoc): string | undefined {
  return node.kind === 'word' && node.parts.length === 0 ? node.text : joinLiterals(node.parts)
}

function joinLiterals(parts: readonly WordPart[]): string | undefined {
  let joined = ''
  for (const part of parts) {
    const value = part.kind === 'double-quoted' ? joinLiterals(part.parts) : 'value' in part ? part.value : undefined
    if (value === undefined) return undefined
    joined += value
  }
  return joined
}
