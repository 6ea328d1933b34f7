import { assertNever } from '../../text/assert-never.ts'
import { NONE, type PsNode, type PsParameterDeclaration } from './nodes.ts'

/** The text between the expansions of a string is no node, and neither is a part that was left out. */
type Child = PsNode | string | undefined

/** Calls `visit` on `root` and every node under it, parents first and in the order of the source. */
export function walk(root: PsNode, visit: (node: PsNode) => void): void {
  const waiting = [root]
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    visit(node)
    const children = childrenOf(node)
    for (let at = children.length - 1; at >= 0; at--) {
      const child = children[at]
      if (typeof child === 'object') waiting.push(child)
    }
  }
}

function childrenOf(node: PsNode): readonly Child[] {
  switch (node.kind) {
    case 'text':
    case 'variable':
    case 'number':
    case 'verbatim':
      return NONE
    case 'command':
      return [node.name, ...node.elements, ...node.redirects]
    case 'parameter':
    case 'jump':
      return [node.value]
    case 'output':
      return [node.value, ...node.redirects]
    case 'pipeline':
      return node.stages
    case 'script-block':
      if (node.parameters.length + node.begin.length + node.process.length === 0) return node.body
      return [...node.parameters.flatMap(codeOfParameter), ...node.begin, ...node.process, ...node.body]
    case 'access': {
      const children = [node.target]
      for (const { key, args = NONE } of node.steps) for (const child of [key, ...args]) children.push(child)
      return children
    }
    case 'assignment':
      return [node.target, node.value]
    case 'expandable':
      return node.parts
    case 'group':
      return node.body
    case 'binary':
      return node.operands
    case 'list':
      return node.items
    case 'type':
    case 'unary':
      return [node.operand]
    case 'redirect':
      return [node.target]
    case 'hashtable':
      return node.entries.flatMap(({ key, value }) => [key, value])
    case 'ternary':
      return [node.condition, node.consequent, node.alternative]
    case 'chain':
      return node.pipelines
    case 'if':
      return [...node.branches.flatMap(({ condition, body }) => [condition, ...body]), ...node.otherwise]
    case 'loop':
      if (node.keyword.startsWith('do')) return [...node.body, node.condition]
      return [node.initial, node.condition, node.update, ...node.body]
    case 'foreach':
      return [node.variable, node.items, ...node.body]
    case 'switch':
      return [node.subject, ...node.clauses.flatMap(({ pattern, body }) => [pattern, ...body])]
    case 'try':
      return [node.body, ...node.catches, node.cleanup].flat()
    case 'function':
      return [node.block]
    case 'declaration':
      return node.code
    default:
      return assertNever(node)
  }
}

const codeOfParameter = ({ attributes, fallback }: PsParameterDeclaration): Child[] =>
  attributes.flatMap(({ args = [] }) => args.map(({ value }) => value)).concat(fallback)
