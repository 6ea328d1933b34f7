import assert from 'node:assert/strict'
import { childrenOf, type Script, walk } from '../../src/ast.ts'

/** What holds for the tree of any text at all. */
export function assertWellFormed(script: Script, source: string): void {
  walk(script, (node) => {
    assert.ok(0 <= node.start && node.start <= node.end && node.end <= source.length, `span of ${node.kind}`)
    assert.ok(!Object.values(node).includes(undefined), `an undefined field in ${node.kind}`)
    if ('text' in node) assert.equal(node.text, source.slice(node.start, node.end))
    for (const child of childrenOf(node)) {
      assert.ok(
        child.kind === 'heredoc' || (node.start <= child.start && child.end <= node.end),
        `${child.kind} outside ${node.kind}`,
      )
    }
  })
  for (const { message, start, end } of script.errors) {
    assert.ok(message && 0 <= start && start <= end && end <= source.length, `span of the error "${message}"`)
  }
}
