import { decodeAnsiC } from '../syntax/ansi-c.ts'
import type { Heredoc, Word, WordPart } from '../syntax/nodes/index.ts'
import { partsOf } from '../syntax/words.ts'

const QUOTING = /['"\\]/

/** The parts of a word with its double quotes opened up, so that `"$x"/a` and `"$x/a"` read alike. */
export function flatPartsOf(word: Word): readonly WordPart[] {
  const flat: WordPart[] = []
  // Loops are several times as fast here as `flatMap`.
  for (const part of partsOf(word)) {
    if (part.kind === 'double-quoted') for (const inner of part.parts) flat.push(inner)
    else flat.push(part)
  }
  return flat
}

/**
 * A word after quote removal, with `$` for each expansion. Quoting that is left may be removed by `eval`, or decoded by
 * `printf`, so such a word is spelled both ways, one after the other.
 */
export function spellingOf(node: Word | Heredoc): string {
  if (node.kind === 'word' && node.parts.length === 0) return node.text
  const text = spell(node.parts)
  if (!QUOTING.test(text)) return text
  const decoded = decodeAnsiC(text.replaceAll(/\\0(?![0-7])/g, ' '))
  return `${text}\n${decoded}`.replaceAll(/\\\n|['"\\]/g, '')
}

function spell(parts: readonly WordPart[]): string {
  let text = ''
  for (const part of parts)
    text += part.kind === 'double-quoted' ? spell(part.parts) : 'value' in part ? part.value : '$'
  return text
}
