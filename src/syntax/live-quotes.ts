// In a few places Bash pairs single quotes as it parses, yet expands what is between them: `"${x:-'$(cmd)'}"` runs cmd.
import { type Draft, text } from './build/shared.ts'
import type { Node, Parameter, SingleQuoted, WordPart } from './nodes/index.ts'
import { childrenOf, walk } from './walk.ts'

const DEFAULT_OPERATOR = /^:?[-=+?]$/
/** In an index the quotes do hold if the array is associative, so there only what may run a command is opened. */
const RUNS_COMMAND = /\$\(|`/
const EXPANDS = /[$`]/

/**
 * Replaces each such `single-quoted` part by its quotes as text, around what `read` finds between them.
 * @param inString `roots` stand between double quotes or in a heredoc.
 */
export function openLiveQuotes(
  roots: readonly Node[],
  inString: boolean,
  read: (part: SingleQuoted) => readonly WordPart[],
): void {
  /** The nodes in which single quotes do not quote, with what must be between the quotes for that to matter. */
  const live = new Map<Node | null, RegExp>(inString ? roots.map((root) => [root, EXPANDS]) : [])
  const opened: [Draft<{ parts: readonly Node[] }>, RegExp][] = []

  function visit(node: Node): void {
    const trigger = live.get(node)
    if (node.kind === 'parameter') markOperands(node, trigger)
    else if (node.kind === 'double-quoted' || node.kind.startsWith('arithmetic') || (trigger && 'parts' in node)) {
      for (const child of childrenOf(node)) live.set(child, trigger ?? EXPANDS)
    }
    if ('index' in node) live.set(node.index, RUNS_COMMAND)
    if (trigger && 'parts' in node) opened.push([node, trigger])
  }

  function markOperands({ operator, operand, second }: Parameter, trigger: RegExp | undefined): void {
    if (operator === ':') live.set(operand, EXPANDS).set(second, EXPANDS)
    else if (trigger && DEFAULT_OPERATOR.test(operator ?? '')) live.set(operand, trigger)
  }

  for (const root of roots) walk(root, visit)
  for (const [node, trigger] of opened) {
    node.parts = node.parts.flatMap((part) =>
      part.kind === 'single-quoted' && trigger.test(part.value)
        ? [text(part.start, part.start + 1, "'"), ...read(part), text(part.end - 1, part.end, "'")]
        : [part],
    )
  }
}
