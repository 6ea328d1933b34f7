import {
  type Command,
  type Invocation,
  type Node,
  parse,
  partsOf,
  programNamedBy,
  resolve,
  type Script,
  type Word,
  type WordPart,
} from '../../ast-exports.ts'
import type { Snippet } from '../rule.ts'

type IsWanted = (program: string) => boolean

export const wordsNaming = (isWanted: IsWanted, { words }: Command): Word[] =>
  words.filter((word) => isWanted(programNamedBy(word)))

/** How a simple command runs a wanted program, itself or through a wrapper. The rest of the script is not analysed. */
export function invocationIn(node: Node, isWanted: IsWanted, { source, script }: Snippet): Invocation | undefined {
  if (node.kind !== 'command') return undefined
  const names = wordsNaming(isWanted, node)
  if (names.length === 0) return undefined
  const alone = { ...node, assignments: [], redirects: [], words: node.words.map(withoutNestedCode) }
  const { invocations } = resolve(source, { script: { ...script, body: [alone], errors: [] } })
  return invocations.find(
    ({ name, program = '' }) => isWanted(program) && names.some(({ start }) => start === name.start),
  )
}

let unknownCode: Script | undefined

/** Commands inside a substitution are checked separately. Analysing them here too would take quadratic time. */
function withoutNestedCode<Piece extends Node>(piece: Piece): Piece {
  if ('body' in piece) return { ...piece, body: (unknownCode ??= parse('unknown')).body }
  const parts: readonly Node[] = 'parts' in piece ? piece.parts : []
  return parts.length > 0 ? { ...piece, parts: parts.map(withoutNestedCode) } : piece
}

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
