import { readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Edit, Query } from 'web-tree-sitter'
import { language, treeSitter } from './reference.ts'

const inProject = (path) => new URL(`../../${path}`, import.meta.url)

function captures(name, source) {
  const query = new Query(language, readFileSync(inProject(`grammar/queries/${name}.scm`), 'utf8'))
  return query.captures(treeSitter.parse(source).rootNode).map((capture) => `${capture.name} ${capture.node.text}`)
}

test('the highlight query marks a script', () => {
  expect(captures('highlights', 'if git -q "$x" 2>f; then :; fi # c')).toEqual(
    expect.arrayContaining([
      'keyword if',
      'function git',
      'constant -q',
      'string "$x"',
      'variable $x',
      'number 2',
      'operator >',
      'comment # c',
    ]),
  )
})

test('the injection query finds backquotes', () => {
  expect(captures('injections', 'a `b` $((c) | d)')).toEqual(['injection.content `b`'])
})

test('an edited tree equals a fresh one', () => {
  const [before, after] = ['a\ncat <<E\nx\nE\nb\n', 'a\ncat <<E\nx\nEE\nb\n']
  const tree = treeSitter.parse(before)
  const at = { row: 3, column: 1 }
  tree.edit(
    new Edit({
      startIndex: 13,
      oldEndIndex: 13,
      newEndIndex: 14,
      startPosition: at,
      oldEndPosition: at,
      newEndPosition: { row: 3, column: 2 },
    }),
  )
  expect(treeSitter.parse(after, tree).rootNode.toString()).toBe(treeSitter.parse(after).rootNode.toString())
})

test('tree-sitter recovers from an error and reads the next line', () => {
  const { rootNode } = treeSitter.parse('a )\ngit push\n')
  expect(rootNode.hasError).toBe(true)
  expect(rootNode.descendantsOfType('command').map(({ text }) => text)).toContain('git push')
})

test('the core is under 400 KB and imports nothing', () => {
  expect(statSync(inProject('wasm/core.wasm')).size).toBeLessThan(400_000)
  expect(WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(inProject('wasm/core.wasm'))))).toEqual([])
})
