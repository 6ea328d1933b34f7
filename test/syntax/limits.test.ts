import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MAX_SOURCE_LENGTH, parse, walk } from '../../src/ast.ts'
import { theCore } from '../../src/syntax/core.ts'
import { assertWellFormed } from './invariants.ts'
import { outline } from './outline.ts'

function countNodes(source, kind) {
  const script = parse(source)
  let count = 0
  walk(script, (node) => void (count += node.kind === kind))
  return { count, errors: script.errors }
}

test.for([
  ['commands joined by &&', `${'a && '.repeat(99_999)}a`, 'command', 100_000],
  ['terms of a sum', `((${'1 + '.repeat(99_999)}1))`, 'arithmetic-number', 100_000],
  ['tests joined by ||', `[[ ${'a || '.repeat(99_999)}a ]]`, 'word', 100_000],
  ['arguments', `a${' b'.repeat(99_999)}`, 'word', 100_000],
  ['branches', `if a; then b; ${'elif a; then b; '.repeat(9999)}fi`, 'branch', 10_000],
  ['nested substitutions', `${'$( '.repeat(10_000)}a${' )'.repeat(10_000)}`, 'substitution', 10_000],
  ['nested arithmetic', `${'$(('.repeat(1000)}1${'))'.repeat(1000)}`, 'arithmetic', 1000],
  ['heredocs on one line', `cat${' <<E'.repeat(5000)}\n${'a\nE\n'.repeat(5000)}`, 'heredoc', 5000],
  [
    'a delimiter of 100,000 characters',
    `cat <<${'E'.repeat(1e5)}\n${'E'.repeat(1e5 - 1)}F\n${'E'.repeat(1e5)}\na`,
    'command',
    2,
  ],
  ['16 MiB of lines', `${'echo one two three four # five'.padEnd(1023)}\n`.repeat(16_384), 'command', 16_384],
])('any number of %s is read whole', ([, source, kind, count]) => {
  expect(countNodes(source, kind)).toEqual({ count, errors: [] })
})

test.for([
  '(',
  '( ',
  '$(',
  '$((',
  '${',
  '${ ',
  '"$(',
  '{ ',
  'if ',
  'a[',
  '${a[',
  '((a[',
  '@(',
  '!(',
  '$(<<E\n',
  '[[ ( ',
])('a million of %j end in an error and spoil nothing', (opener) => {
  const { errors } = parse(opener.repeat(1_000_000))
  expect(errors.length).toBeGreaterThan(0)
  expect(outline('git status')).toBe('<git><status>')
})

test('heredocs that expand one another past the limit give an error', () => {
  const levels = Array.from({ length: 40 }, (_, level) => `E${level}`)
  const source = levels.reduce((inner, name) => `cat <<${name}\n$(${inner}\n)\n${name}`, 'a')
  expect(parse(source).errors).toMatchObject([{ message: expect.stringContaining('Nested too deeply') }])
})

test('after a thousand errors the rest is one unparsed node', () => {
  const script = parse(')\n'.repeat(50_000))
  expect([script.errors.length, script.body.at(-1).end]).toEqual([1000, 100_000])
})

test('text past the size limit is refused whole', () => {
  const script = parse('a'.repeat(MAX_SOURCE_LENGTH + 1))
  expect(script).toMatchObject({
    body: [{ kind: 'unparsed' }],
    errors: [{ message: expect.stringContaining('Too long') }],
  })
})

test('any text at all gives a sound tree', () => {
  const unit = fc.constantFrom(
    ...'\0\r\n\t \'"`\\$(){}[]<>|&;#!=*a1E-',
    '\ud83d',
    '\ude00',
    '\ufeff',
    '\u8000',
    '\u0120',
  )
  const property = fc.property(fc.string({ unit, maxLength: 24, size: 'max' }), (source) =>
    assertWellFormed(parse(source), source),
  )
  fc.assert(property, { seed: 3, numRuns: 20_000 })
})

test("a million parses do not grow the core's memory", () => {
  parse('a')
  const before = theCore().records.buffer.byteLength
  for (let round = 0; round < 1_000_000; round++) parse(round % 2 ? 'cat <<E | a "$(b' : 'git commit -m "$x"')
  expect(theCore().records.buffer.byteLength).toBe(before)
})
