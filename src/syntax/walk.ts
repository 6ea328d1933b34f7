import { assertNever } from '../text/assert-never.ts'
import type { Node } from './nodes/index.ts'

/**
 * Calls `visit` on `root` and every node under it, nested scripts included, parents first. When `visit` returns
 * `false`, that node's children are skipped. A command's redirects follow its words, and a script's comments come last.
 * It does not recurse, so no tree is too deep for it.
 */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  const waiting = [root]
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    if (visit(node) !== false) pushChildren(node, waiting)
  }
}

/** The nodes directly under `node`, in the order that `walk` visits them. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = []
  pushChildren(node, children)
  return children.toReversed()
}

function all(nodes: readonly Node[], stack: Node[]): void {
  for (let at = nodes.length - 1; at >= 0; at--) stack.push(nodes[at]!)
}

function one(node: Node | null, stack: Node[]): void {
  if (node !== null) stack.push(node)
}

/** Pushes the last child first, so that the first is on top. The commonest kinds are tested first. */
function pushChildren(node: Node, stack: Node[]): void {
  switch (node.kind) {
    case 'word':
      return all(node.parts, stack)
    case 'command':
      all(node.redirects, stack)
      all(node.words, stack)
      return all(node.assignments, stack)
    case 'text':
    case 'single-quoted':
    case 'comment':
    case 'escape':
      return
    case 'double-quoted':
    case 'heredoc':
      return all(node.parts, stack)
    case 'script':
      all(node.comments, stack)
      return all(node.body, stack)
    case 'pipeline':
    case 'and-or':
      return all(node.commands, stack)
    case 'redirect':
      one(node.heredoc, stack)
      return one(node.target, stack)
    case 'parameter':
      one(node.second, stack)
      one(node.operand, stack)
      return one(node.index, stack)
    case 'assignment':
    case 'keyed-element':
      one(node.value, stack)
      return one(node.index, stack)
    case 'substitution':
    case 'process-substitution':
      return all(node.body, stack)
    case 'if':
      all(node.redirects, stack)
      all(node.otherwise, stack)
      return all(node.branches, stack)
    case 'branch':
      all(node.body, stack)
      return all(node.condition, stack)
    case 'case-item':
      all(node.body, stack)
      return all(node.patterns, stack)
    case 'case':
      all(node.redirects, stack)
      all(node.items, stack)
      return one(node.subject, stack)
    case 'group':
    case 'subshell':
      all(node.redirects, stack)
      return all(node.body, stack)
    case 'function':
    case 'coproc':
      one(node.body, stack)
      return one(node.name, stack)
    case 'test':
    case 'arithmetic-command':
      all(node.redirects, stack)
      return one(node.expression, stack)
    case 'test-binary':
    case 'test-logical':
    case 'arithmetic-binary':
      one(node.right, stack)
      return one(node.left, stack)
    case 'test-unary':
    case 'test-not':
    case 'arithmetic-unary':
      return one(node.operand, stack)
    case 'for':
      all(node.redirects, stack)
      all(node.body, stack)
      if (node.items) all(node.items, stack)
      return one(node.variable, stack)
    case 'while':
      all(node.redirects, stack)
      all(node.body, stack)
      return all(node.condition, stack)
    case 'arithmetic-for':
      all(node.redirects, stack)
      all(node.body, stack)
      one(node.update, stack)
      one(node.condition, stack)
      return one(node.initial, stack)
    case 'array':
      return all(node.elements, stack)
    case 'background':
    case 'negation':
    case 'time':
      return one(node.body, stack)
    case 'arithmetic':
      return one(node.expression, stack)
    case 'arithmetic-variable':
      return one(node.index, stack)
    case 'arithmetic-conditional':
      one(node.alternative, stack)
      one(node.consequent, stack)
      return one(node.condition, stack)
    case 'extglob':
    case 'unparsed':
      return all(node.parts, stack)
    case 'ansi-c-quoted':
    case 'arithmetic-number':
      return
    default:
      assertNever(node)
  }
}
