import { partsOf, type Word, type WordPart } from '../../ast-exports.ts'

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
