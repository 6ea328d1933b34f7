import type { Word, WordPart } from '../syntax/nodes/index.ts'
import { partsOf } from '../syntax/words.ts'

/** The parts of a word with its double quotes opened up, so that `"$x"/a` and `"$x/a"` read alike. */
export const flatPartsOf = (word: Word): readonly WordPart[] =>
  partsOf(word).flatMap((part): readonly WordPart[] => (part.kind === 'double-quoted' ? part.parts : [part]))
