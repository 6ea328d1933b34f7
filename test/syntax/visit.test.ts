import { expect, test } from 'vitest'
import { applyEdits, childrenOf, nodeAt, parse, pathAt, visit, walk } from '../../src/ast.ts'
import { SAMPLES } from './samples.ts'

test.for(SAMPLES)('every node of %j is entered as walk does, and left after its children', (source) => {
  const script = parse(source)
  const [walked, entered, open] = [[], [], []]
  walk(script, (node) => void walked.push(node))
  visit(script, {
    enter(node, parents) {
      expect(parents).toEqual(open)
      if (node !== script) expect(childrenOf(parents.at(-1))).toContain(node)
      entered.push(node)
      open.push(node)
    },
    leave(node, parents) {
      expect(open.pop()).toBe(node)
      expect(parents).toEqual(open)
    },
  })
  expect([entered, open]).toEqual([walked, []])
})

test('a kind gets its own callbacks, and may skip its children', () => {
  const seen = []
  visit(parse('f() { a; }; if b; then c; fi'), {
    function: { enter: () => false, leave: ({ name }) => seen.push(`left ${name.text}`) },
    command: ({ words }, parents) => seen.push(`${words[0].text} in ${parents.at(-1).kind}`),
  })
  expect(seen).toEqual(['left f', 'b in branch', 'c in branch'])
})

test('no tree is too deep', () => {
  let deepest = 0
  visit(parse(`${'( '.repeat(5000)}a${' )'.repeat(5000)}`), { command: (_, parents) => (deepest = parents.length) })
  expect(deepest).toBe(5001)
})

test.for([
  ['a "b $^c"', 'script command word double-quoted parameter'],
  ['a^ b', 'script command'],
  ['if a; then b # ^c\nfi', 'script comment'],
  ['a <<E; b\n$(^c)\nE', 'script command redirect heredoc substitution command word'],
  ['{ a <<E\n^b\nE\n}', 'script group command redirect heredoc text'],
  ['a^', ''],
])('the path to the mark in %j', ([marked, kinds]) => {
  const [script, offset] = [parse(marked.replace('^', '')), marked.indexOf('^')]
  expect(
    pathAt(script, offset)
      .map(({ kind }) => kind)
      .join(' '),
  ).toBe(kinds)
  expect(nodeAt(script, offset)).toBe(pathAt(script, offset).at(-1))
})

test('edits keep the rest of the text, in whatever order they come', () => {
  const edits = [
    { start: 3, end: 5, text: '"$x"' },
    { start: 4, end: 5, text: 'inner' },
    { start: 3, end: 3, text: '-- ' },
  ]
  expect(applyEdits('rm $x  # note\r\n', edits)).toBe('rm -- "$x"  # note\r\n')
  expect(() => applyEdits('rm', edits)).toThrow('An edit from 3 to 5 does not lie within 0 to 2.')
})
