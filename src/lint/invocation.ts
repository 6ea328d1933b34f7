import { programOf, resolve, type Invocation } from '../analysis/index.ts'
import type { Node } from '../syntax/nodes/index.ts'
import { literalOf } from '../syntax/words.ts'
import type { ParsedSnippet } from './snippet.ts'

/** How a simple command runs one of `programs`, itself or through a wrapper. The rest of the script is not analysed. */
export function invocationIn(
  node: Node,
  programs: readonly string[],
  { source, script }: ParsedSnippet,
): Invocation | undefined {
  if (node.kind !== 'command') return undefined
  const names = node.words.filter((word) => programs.includes(programOf(literalOf(word) ?? '') ?? ''))
  if (names.length === 0) return undefined
  const { invocations } = resolve(source, { script: { ...script, body: [node], errors: [] } })
  return invocations.find(({ name }) => names.some(({ start }) => start === name.start))
}
