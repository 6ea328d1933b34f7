import { assertNever } from '../text/assert-never.ts'
import { NONE } from './build/shared.ts'
import type { Command, Node, Redirect, Script, Statement, Word, WordPart } from './nodes/index.ts'

type Visit = (node: Node) => unknown

/** Recursion is the faster way down a tree. Below this depth a loop takes over, so no tree overflows the stack. */
const MAX_RECURSION = 200

/**
 * Calls `visit` on `root` and every node under it, nested scripts included, parents first. When `visit` returns
 * `false`, that node's children are skipped. A command's redirects follow its words, and a script's comments come last.
 */
export function walk(root: Node, visit: Visit): void {
  if (root.kind !== 'script') one(root, visit, 0)
  else if (visit(root) !== false) inScript(root, visit, 1)
}

/** The nodes directly under `node`, in the order that `walk` visits them. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = []
  walk(node, (found) => {
    if (found !== node) children.push(found)
    return found === node
  })
  return children
}

function walkInLoop(root: Node, visit: Visit): void {
  const waiting = [root]
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    if (visit(node) === false) continue
    for (const child of childrenOf(node).toReversed()) waiting.push(child)
  }
}

function all(nodes: readonly Node[], visit: Visit, depth: number): void {
  for (let at = 0; at < nodes.length; at++) one(nodes[at]!, visit, depth)
}

// The next few functions take the commonest nodes past the general switch, where V8 sees every shape and is slower.

function inScript({ body, comments }: Script, visit: Visit, depth: number): void {
  statements(body, visit, depth)
  if (comments !== NONE) all(comments, visit, depth)
}

function statements(nodes: readonly Statement[], visit: Visit, depth: number): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at]!
    if (node.kind !== 'command') one(node, visit, depth)
    else if (visit(node) !== false) inCommand(node, visit, depth)
  }
}

function inCommand(node: Command, visit: Visit, depth: number): void {
  if (node.assignments !== NONE) all(node.assignments, visit, depth)
  words(node.words, visit, depth)
  redirects(node.redirects, visit, depth)
}

function parts(nodes: readonly WordPart[], visit: Visit, depth: number): void {
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at]!
    const { kind } = node
    if (kind === 'text' || kind === 'single-quoted') visit(node)
    else if (kind !== 'double-quoted') one(node, visit, depth)
    else if (visit(node) !== false) parts(node.parts, visit, depth)
  }
}

function word(node: Word | null, visit: Visit, depth: number): void {
  if (node !== null && visit(node) !== false && node.parts !== NONE) parts(node.parts, visit, depth)
}

function words(nodes: readonly Word[], visit: Visit, depth: number): void {
  for (let at = 0; at < nodes.length; at++) word(nodes[at]!, visit, depth)
}

function redirects(nodes: readonly Redirect[], visit: Visit, depth: number): void {
  if (nodes === NONE) return
  for (let at = 0; at < nodes.length; at++) if (visit(nodes[at]!) !== false) inRedirect(nodes[at]!, visit, depth)
}

function inRedirect({ target, heredoc }: Redirect, visit: Visit, depth: number): void {
  word(target, visit, depth)
  if (heredoc !== null) one(heredoc, visit, depth)
}

/** The commonest kinds are tested first. */
function one(node: Node | null, visit: Visit, parentDepth: number): void {
  if (node === null) return
  if (parentDepth > MAX_RECURSION) return walkInLoop(node, visit)
  if (visit(node) === false) return
  const depth = parentDepth + 1
  switch (node.kind) {
    case 'command':
      return inCommand(node, visit, depth)
    case 'text':
    case 'single-quoted':
    case 'comment':
    case 'escape':
      return
    case 'double-quoted':
    case 'heredoc':
      return all(node.parts, visit, depth)
    case 'script':
      return inScript(node, visit, depth)
    case 'pipeline':
    case 'and-or':
      return statements(node.commands, visit, depth)
    case 'redirect':
      return inRedirect(node, visit, depth)
    case 'parameter':
      if (node.subject) one(node.subject, visit, depth)
      word(node.index, visit, depth)
      word(node.operand, visit, depth)
      return word(node.second, visit, depth)
    case 'assignment':
    case 'keyed-element':
      word(node.index, visit, depth)
      return one(node.value, visit, depth)
    case 'word':
    case 'extglob':
    case 'unparsed':
      return all(node.parts, visit, depth)
    case 'substitution':
    case 'process-substitution':
      return all(node.body, visit, depth)
    case 'if':
      all(node.branches, visit, depth)
      all(node.otherwise, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'branch':
      all(node.condition, visit, depth)
      return all(node.body, visit, depth)
    case 'case-item':
      words(node.patterns, visit, depth)
      return all(node.body, visit, depth)
    case 'case':
      word(node.subject, visit, depth)
      all(node.items, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'group':
    case 'subshell':
      all(node.body, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'function':
      word(node.name, visit, depth)
      one(node.body, visit, depth)
      return node.args && words(node.args, visit, depth)
    case 'coproc':
      word(node.name, visit, depth)
      return one(node.body, visit, depth)
    case 'test':
    case 'arithmetic-command':
      one(node.expression, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'test-binary':
    case 'test-logical':
    case 'arithmetic-binary':
      one(node.left, visit, depth)
      return one(node.right, visit, depth)
    case 'test-unary':
    case 'test-not':
    case 'arithmetic-unary':
      return one(node.operand, visit, depth)
    case 'for':
      word(node.variable, visit, depth)
      if (node.moreVariables) words(node.moreVariables, visit, depth)
      if (node.items) words(node.items, visit, depth)
      all(node.body, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'repeat':
      word(node.count, visit, depth)
      all(node.body, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'while':
      all(node.condition, visit, depth)
      all(node.body, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'arithmetic-for':
      one(node.initial, visit, depth)
      one(node.condition, visit, depth)
      one(node.update, visit, depth)
      all(node.body, visit, depth)
      return redirects(node.redirects, visit, depth)
    case 'array':
      return all(node.elements, visit, depth)
    case 'background':
    case 'negation':
    case 'time':
      return one(node.body, visit, depth)
    case 'arithmetic':
      return one(node.expression, visit, depth)
    case 'arithmetic-variable':
      return word(node.index, visit, depth)
    case 'arithmetic-conditional':
      one(node.condition, visit, depth)
      one(node.consequent, visit, depth)
      return one(node.alternative, visit, depth)
    case 'ansi-c-quoted':
    case 'arithmetic-number':
      return
    default:
      assertNever(node)
  }
}
