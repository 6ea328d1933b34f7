import { expect, test } from 'vitest'
import { LIMITS } from '../../src/analysis/index.ts'
import { commands, resolve } from './support.ts'

const nested = (open, close, depth) => `${open.repeat(depth)}git push${close.repeat(depth)}`
const NESTINGS = [
  ['(', ')'],
  ['"$(', ')"'],
  ['if ($a) { ', ' }'],
  ['& { ', ' }'],
  ['@{ a = ', ' }'],
]

test.for(NESTINGS)('%s is followed 200 deep, and refused past the limit', ([open, close]) => {
  expect(commands(nested(open, close, 200))).toContain('git|push')
  expect(resolve(nested(open, close, 50 * LIMITS.nesting)).exceeded).toMatchObject({ name: 'nesting' })
})

test('text past the size limit is refused', () => {
  expect(resolve('a'.repeat(LIMITS.size + 1)).exceeded).toMatchObject({ name: 'size' })
})

test('code that evaluates itself ends at the limit of nested shells', () => {
  expect(resolve("$c = 'iex $c'; iex $c").exceeded).toMatchObject({ name: 'shells' })
})

test.for([
  'while ($a) { $s += $s + "x" }',
  '$s = "x"; 1..64 | % { $s += $s }',
  '$l = 1, 2; foreach ($n in 1..64) { $l += $l }',
  'function f { f; f }; f',
  '1..1000000000 | % { 1..1000000000 | % { $_ } }',
  `'${'a'.repeat(64)}!' -match '^(a+)+$'`,
])('%s ends, and what follows it is found', (source) => {
  expect(commands(`${source}; git push`)).toContain('git|push')
})
