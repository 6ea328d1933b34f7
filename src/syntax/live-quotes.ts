// In a few places Bash pairs single quotes as it parses, yet expands what is between them: `"${x:-'$(cmd)'}"` runs cmd.
import { type Draft, text } from './build/shared.ts'
import type { AnsiCQuoted, Node, Parameter, SingleQuoted, WordPart } from './nodes/index.ts'
import { childrenOf, walk } from './walk.ts'

const DEFAULT_OPERATOR = /^:?[-=+?]$/
/** Text without a match can run no command when it is expanded. The backslash may be a line continuation. */
export const MAY_RUN_COMMAND = /`|\$(?:[(\\]|\{[\s|\\])/
const EXPANDS = /[$`]/

/**
 * Replaces each such quoted part by its quotes as text, around what `read` finds between them.
 * @param inString `roots` stand between double quotes or in a heredoc.
 */
export function openLiveQuotes(
  source: string,
  roots: readonly Node[],
  inString: boolean,
  read: (part: SingleQuoted | AnsiCQuoted, from: number, to: number) => readonly WordPart[],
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
    // In an index the quotes do hold if the array is associative, so there only what may run a command is opened.
    if ('index' in node) live.set(node.index, MAY_RUN_COMMAND)
    if (trigger && 'parts' in node) opened.push([node, trigger])
  }

  function markOperands({ operator, operand, second }: Parameter, trigger: RegExp | undefined): void {
    if (operator === ':') live.set(operand, EXPANDS).set(second, EXPANDS)
    else if (trigger && DEFAULT_OPERATOR.test(operator ?? '')) live.set(operand, trigger)
  }

  for (const root of roots) walk(root, visit)
  for (const [node, trigger] of opened) {
    node.parts = node.parts.flatMap((part) => {
      const { start, end } = part
      if (part.kind === 'ansi-c-quoted' && MAY_RUN_COMMAND.test(part.value)) {
        const from = source.indexOf("'", start) + 1
        return [text(start, from, ''), ...read(part, from, end - 1), text(end - 1, end, '')]
      }
      if (part.kind !== 'single-quoted' || !trigger.test(part.value)) return [part]
      return [text(start, start + 1, "'"), ...read(part, start + 1, end - 1), text(end - 1, end, "'")]
    })
  }
}
