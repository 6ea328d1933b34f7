import { assertNever } from '../../text/assert-never.ts'
import type { PsNode } from './nodes.ts'

/** Calls `visit` on `root` and every node under it, parents first and in the order of the source. */
export function walk(root: PsNode, visit: (node: PsNode) => void): void {
  const waiting = [root]
  const one = (node: PsNode | string | undefined) => typeof node === 'object' && waiting.push(node)
  const all = (nodes: readonly (PsNode | string)[]) => {
    for (let at = nodes.length - 1; at >= 0; at--) one(nodes[at])
  }
  // What is pushed last is visited first, so each case lists the children backwards.
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    visit(node)
    switch (node.kind) {
      case 'text':
      case 'variable':
      case 'number':
      case 'verbatim':
        break
      case 'command':
        all(node.redirects)
        all(node.elements)
        one(node.name)
        break
      case 'parameter':
      case 'jump':
        one(node.value)
        break
      case 'output':
        all(node.redirects)
        one(node.value)
        break
      case 'pipeline':
        all(node.stages)
        break
      case 'script-block':
        all(node.body)
        all(node.process)
        all(node.begin)
        for (const { attributes, fallback } of node.parameters.toReversed()) {
          one(fallback)
          all(attributes.flatMap(({ args = [] }) => args.map(({ value }) => value ?? '')))
        }
        break
      case 'access':
        for (const { key, args } of node.steps.toReversed()) {
          if (args) all(args)
          one(key)
        }
        one(node.target)
        break
      case 'assignment':
        one(node.value)
        one(node.target)
        break
      case 'expandable':
        all(node.parts)
        break
      case 'group':
        all(node.body)
        break
      case 'binary':
        all(node.operands)
        break
      case 'list':
        all(node.items)
        break
      case 'type':
      case 'unary':
        one(node.operand)
        break
      case 'redirect':
        one(node.target)
        break
      case 'hashtable':
        for (const { key, value } of node.entries.toReversed()) all([key, value])
        break
      case 'ternary':
        all([node.condition, node.consequent, node.alternative])
        break
      case 'chain':
        all(node.pipelines)
        break
      case 'if':
        all(node.otherwise)
        for (const { condition, body } of node.branches.toReversed()) all([condition, ...body])
        break
      case 'loop':
        if (node.keyword.startsWith('do')) all([...node.body, node.condition!])
        else all([node.initial ?? '', node.condition ?? '', node.update ?? '', ...node.body])
        break
      case 'foreach':
        all([node.variable, node.items, ...node.body])
        break
      case 'switch':
        for (const { pattern, body } of node.clauses.toReversed()) all([pattern, ...body])
        one(node.subject)
        break
      case 'try':
        all([node.body, ...node.catches, node.cleanup].flat())
        break
      case 'function':
        one(node.block)
        break
      case 'declaration':
        all(node.code)
        break
      default:
        assertNever(node)
    }
  }
}
