import { literalOf, type Node, parse } from '../../src/ast.ts'
import '../../src/syntax/load-node.ts'

/** A tree on one line: `kind(field=value ...)` without spans or empty fields, and a plain word as its text. */
export const outline = (source: string): string => parse(source).body.map(show).join('; ')

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(' ')}]`
  if (typeof value !== 'object') return String(value)
  const { kind, start: _start, end: _end, ...fields } = value as Node
  const node = value as Node
  if (node.kind === 'word')
    return node.parts.length === 0 ? `<${literalOf(node)}>` : `<${node.parts.map(show).join(' ')}>`
  if (node.kind === 'text') return JSON.stringify(node.value)
  const present = Object.entries(fields).filter(([, field]) => field !== null && field !== false && field?.length !== 0)
  if (node.kind === 'command' && present.length === 1 && node.words.length > 0) return node.words.map(show).join('')
  return `${kind}(${present.map(([name, field]) => `${name}=${show(field)}`).join(' ')})`
}
