import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { childrenOf, literalOf, locator, parse, partsOf, quote, walk } from '../../src/ast.ts'
import { SAMPLES } from './samples.ts'

function visited(root, enter = () => true) {
  const nodes = []
  walk(root, (node) => (nodes.push(node), enter(node)))
  return nodes
}

const scripts = [
  ...[...SAMPLES, 'echo ${a b}'].map(parse),
  parse('repeat 2 for a b (${${c}}) () { d } e', { dialect: 'zsh' }),
]

test('the samples reach every kind of node that the types declare', () => {
  const folder = new URL('../../src/syntax/nodes/', import.meta.url)
  const declarations = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), 'utf8'))
  const declared = [...declarations.join('').matchAll(/readonly kind: '(.*)'/g)].map(([, kind]) => kind)
  expect(new Set(scripts.flatMap((script) => visited(script)).map(({ kind }) => kind))).toEqual(new Set(declared))
})

test('walk visits each node of the JSON once', () => {
  for (const script of scripts) {
    const json = JSON.stringify(script)
    expect(JSON.parse(json)).toEqual(script)
    expect(visited(script)).toHaveLength(json.match(/\{"kind":/g).length)
    expect(visited(JSON.parse(json))).toEqual(visited(script))
  }
})

test('returning false skips the children', () => {
  const nodes = visited(parse('a $(b) >$(c)'), (node) => node.kind !== 'substitution' && node.kind !== 'redirect')
  expect(nodes.map(({ kind }) => kind)).toEqual(['script', 'command', 'word', 'word', 'substitution', 'redirect'])
})

test('the order and the skipping hold in a tree too deep for recursion', () => {
  const source = `${'a $('.repeat(500)}x "$(skipped)" y${') b'.repeat(500)}`
  const words = visited(parse(source), (node) => node.kind !== 'double-quoted').filter((node) => node.kind === 'word')
  expect(words.map(literalOf).join('')).toBe(`${'a'.repeat(500)}xy${'b'.repeat(500)}`)
})

test('childrenOf gives one level', () => {
  expect(childrenOf(parse('A=1 b >c').body[0]).map(({ kind }) => kind)).toEqual(['assignment', 'word', 'redirect'])
})

test('comments are in source order, with those in backquotes', () => {
  expect(parse('# 1\na `b \\$c # 2` $(d # 3\n) # 4').comments.map(({ text }) => text)).toEqual([
    '# 1',
    '# 2',
    '# 3',
    '# 4',
  ])
})

test('a plain word has one text part on request', () => {
  expect(partsOf(parse(' ab').body[0].words[0])).toEqual([{ kind: 'text', start: 1, end: 3, value: 'ab' }])
})

test('positions count from 1', () => {
  expect([0, 2, 3, 5].map(locator('ab\n\nc'))).toEqual([
    { line: 1, column: 1 },
    { line: 1, column: 3 },
    { line: 2, column: 1 },
    { line: 3, column: 2 },
  ])
})

const printedByBash = (words) =>
  execFileSync('bash', ['-s'], {
    input: `printf '%s\\0' ${words.join(' ')}`,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  })
    .split('\0')
    .slice(0, -1)

test('Bash and literalOf both read back what quote wrote', () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'a \n\'"\\$`*~#{,}=!é😀') }), { seed: 4, numRuns: 300 })
  expect(printedByBash(texts.map(quote))).toEqual(texts)
  expect(texts.map((text) => literalOf(parse(`: ${quote(text)}`).body[0].words[1]))).toEqual(texts)
})

test('literalOf removes quotes as Bash does', () => {
  const words =
    String.raw`a\ b "a\b\$\"\\" 'a\' g''it $'\e\101\x4g\u00e9\xe4\xbd\xa0\c?\z\'' $"a" $'a\0b'c a$ "$"`.split(
      /(?<!\\) /,
    )
  expect(words.map((word) => literalOf(parse(`: ${word}`).body[0].words[1]))).toEqual(printedByBash(words))
})
