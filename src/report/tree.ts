import type { Node, Script } from '../syntax/nodes/index.ts'
import { locator } from '../text/position.ts'
import { printable, type Paint } from './paint.ts'

interface Row {
  readonly node: Node
  readonly field: string
  /** The lines drawn before this node, and before those below it. */
  readonly lead: string
  readonly rail: string
}

/** Past this depth the rails stop growing, or the output would be quadratic in the nesting. */
const MAX_RAIL_WIDTH = 240

/** One line a node: the field that holds it, its kind, its plain values and where it stands. */
export function renderTree(script: Script, source: string, paint: Paint): string {
  const locate = locator(source)
  const position = (offset: number): string => Object.values(locate(offset)).join(':')
  const lines: string[] = []
  const pending: Row[] = [{ node: script, field: '', lead: '', rail: '' }]

  for (let row = pending.pop(); row; row = pending.pop()) {
    const { node, field, lead, rail } = row
    const values = valuesOf(node).map((value) => paint('green', value))
    const place = paint('dim', `${position(node.start)}-${position(node.end)}`)
    lines.push(
      paint('dim', lead + field) +
        [paint(node.kind === 'unparsed' ? 'red' : 'cyan', node.kind), ...values, place].join(' '),
    )

    for (const [index, [name, child]] of childrenOf(node).reverse().entries()) {
      const [branch, below] = index === 0 ? ['└─ ', '   '] : ['├─ ', '│  ']
      pending.push({
        node: child,
        field: `${name}: `,
        lead: rail + branch,
        rail: (rail + below).slice(-MAX_RAIL_WIDTH),
      })
    }
  }
  return lines.join('\n')
}

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'kind' in value

function childrenOf(node: Node): [field: string, child: Node][] {
  return Object.entries(node)
    .flatMap(([field, value]) =>
      [value]
        .flat()
        .filter(isNode)
        .map((child): [string, Node] => [field, child]),
    )
    .sort(([, a], [, b]) => a.start - b.start)
}

/** A word with parts is not spelled out: the parts below it say the same. */
function valuesOf(node: Node): string[] {
  return Object.entries(node).flatMap(([field, value]: [string, unknown]) => {
    if (field === 'kind' || field === 'start' || field === 'end') return []
    if (node.kind === 'word' && node.parts.length > 0) return []
    if (value === true) return field
    const shown = [value].flat().filter((item) => typeof item === 'string' || typeof item === 'number')
    if (shown.length === 0) return []
    const text = printable(shown.map((item) => JSON.stringify(item)).join(','))
    return field === 'text' || field === 'value' ? text : `${field}=${text}`
  })
}
