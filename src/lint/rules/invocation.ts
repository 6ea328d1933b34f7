import {
  type Command,
  type Invocation,
  type Node,
  parse,
  programNamedBy,
  resolve,
  type Statement,
  type Word,
} from '../../ast-exports.ts'
import type { ParsedSnippet } from '../snippet.ts'

type IsWanted = (program: string) => boolean

export const wordsNaming = (isWanted: IsWanted, { words }: Command): Word[] =>
  words.filter((word) => isWanted(programNamedBy(word)))

/** How a simple command runs a wanted program, itself or through a wrapper. The rest of the script is not analysed. */
export function invocationIn(
  node: Node,
  isWanted: IsWanted,
  { source, script }: ParsedSnippet,
): Invocation | undefined {
  if (node.kind !== 'command') return undefined
  const names = wordsNaming(isWanted, node)
  if (names.length === 0) return undefined
  const alone = { ...node, assignments: [], redirects: [], words: node.words.map(withoutNestedCode) }
  const { invocations } = resolve(source, { script: { ...script, body: [alone], errors: [] } })
  return invocations.find(
    ({ name, program = '' }) => isWanted(program) && names.some(({ start }) => start === name.start),
  )
}

let unknown: readonly Statement[] | undefined

const unknownCode = (): readonly Statement[] => (unknown ??= parse('unknown').body)

/** Commands inside a substitution are checked separately. Analysing them here too would take quadratic time. */
function withoutNestedCode<Piece extends Node>(piece: Piece): Piece {
  if ('body' in piece) return { ...piece, body: unknownCode() }
  const parts: readonly Node[] = 'parts' in piece ? piece.parts : []
  return parts.length > 0 ? { ...piece, parts: parts.map(withoutNestedCode) } : piece
}
