import { resolve, type Invocation } from '../analysis/index.ts'
import { programNamedBy } from '../analysis/path.ts'
import type { Command, Node, Statement, Word } from '../syntax/nodes/index.ts'
import { parse } from '../syntax/parse.ts'
import type { ParsedSnippet } from './snippet.ts'

export const wordsNaming = (programs: readonly string[], { words }: Command): Word[] =>
  words.filter((word) => programs.includes(programNamedBy(word)))

/** How a simple command runs one of `programs`, itself or through a wrapper. The rest of the script is not analysed. */
export function invocationIn(
  node: Node,
  programs: readonly string[],
  { source, script }: ParsedSnippet,
): Invocation | undefined {
  if (node.kind !== 'command') return undefined
  const names = wordsNaming(programs, node)
  if (names.length === 0) return undefined
  const alone = { ...node, assignments: [], redirects: [], words: node.words.map(withoutNestedCode) }
  const { invocations } = resolve(source, { script: { ...script, body: [alone], errors: [] } })
  return invocations.find(
    ({ name, program = '' }) => programs.includes(program) && names.some(({ start }) => start === name.start),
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
