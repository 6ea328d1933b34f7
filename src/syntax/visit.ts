import type { Node } from './nodes/index.ts'
import { childrenOf } from './walk.ts'

/** `parents` runs from the root to the node's parent. The traversal reuses it, so copy it to keep it. */
type Callback<Visited> = (node: Visited, parents: readonly Node[]) => unknown

interface Callbacks<Visited> {
  /** Before the node's children. Returning `false` skips them. */
  readonly enter?: Callback<Visited>
  readonly leave?: Callback<Visited>
}

/** For each kind a function, which is called on entering, or both callbacks. `enter` and `leave` get every node. */
export type Visitor = Callbacks<Node> & {
  readonly [Visited in Node as Visited['kind']]?: Callback<Visited> | Callbacks<Visited>
}

/** Calls the visitor on `root` and every node under it, in the order of `walk`. No tree is too deep for it. */
export function visit(root: Node, visitor: Visitor): void {
  const parents: Node[] = []
  /** Nodes still to enter. A `null` marks where the last of `parents` is left. */
  const waiting: (Node | null)[] = [root]
  while (waiting.length > 0) {
    const entered = waiting.pop()
    const node = entered ?? parents.pop()!
    const given = visitor[node.kind] as Callback<Node> | Callbacks<Node> | undefined
    const ofKind = typeof given === 'function' ? { enter: given } : given
    if (!entered) {
      ofKind?.leave?.(node, parents)
      visitor.leave?.(node, parents)
      continue
    }
    const answers = [visitor.enter?.(node, parents), ofKind?.enter?.(node, parents)]
    parents.push(node)
    waiting.push(null)
    if (answers.includes(false)) continue
    const children = childrenOf(node)
    while (children.length > 0) waiting.push(children.pop()!)
  }
}

/** The innermost node that holds the character at `offset`, after its parents. Empty if there is none. */
export function pathAt(root: Node, offset: number): Node[] {
  let found: Node | undefined
  const parentOf = new Map<Node, Node | undefined>()
  visit(root, {
    enter(node, parents) {
      parentOf.set(node, parents.at(-1))
      if (node.start <= offset && offset < node.end && node.start >= (found?.start ?? 0)) found = node
      // A node that ends before the offset may still have a heredoc there.
      return node.start <= offset
    },
  })
  const path: Node[] = []
  for (let node = found; node; node = parentOf.get(node)) path.push(node)
  return path.toReversed()
}

/** The innermost node that holds the character at `offset`. */
export const nodeAt = (root: Node, offset: number): Node | undefined => pathAt(root, offset).at(-1)
