import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listCommands, parse, walk } from '../../src/ast.ts'
import { mutated } from '../support/mutate.ts'
import { shellScriptsIn, SYSTEM_FOLDERS } from '../support/system-scripts.ts'
import { HIDING_PLACES, SAMPLES } from './samples.ts'

function fromTree(source, options) {
  const commands = []
  walk(parse(source, options), ({ kind, words, start, end }) => {
    if (kind === 'command') commands.push({ words: words.map(({ text }) => text), start, end })
  })
  return commands.toSorted((a, b) => a.start - b.start)
}

const expectSame = (source, options) => expect(listCommands(source, options), source).toEqual(fromTree(source, options))

test('it gives the words of every command as they are written, outer ones first', () => {
  const source = 'A=1 git commit >log -m "$(cat <<E\n`date`\nE\n)" && B=2'
  expect(listCommands(source).map(({ words, start, end }) => [words, source.slice(start, end)])).toEqual([
    [['git', 'commit', '-m', '"$(cat <<E\n`date`\nE\n)"'], 'A=1 git commit >log -m "$(cat <<E\n`date`\nE\n)"'],
    [['cat'], 'cat <<E'],
    [['date'], 'date'],
    [[], 'B=2'],
  ])
})

test.for(['bash', 'zsh'])('it equals the tree on any text, as %s', (dialect) => {
  const scripts = [...SAMPLES, ...HIDING_PLACES, 'a <<$(\nb)\n', 'a <<`b`\n`b`']
  for (const source of scripts) expectSame(source, { dialect })
  const property = fc.property(
    mutated(scripts),
    fc.boolean(),
    (source, strict) => void expectSame(source, { dialect, strict }),
  )
  fc.assert(property, { seed: 1, numRuns: 10_000 })
})

test("it equals the tree on this system's scripts", () => {
  const differing = shellScriptsIn(SYSTEM_FOLDERS).filter(
    ({ text }) => JSON.stringify(listCommands(text)) !== JSON.stringify(fromTree(text)),
  )
  expect(differing.map(({ path }) => path)).toEqual([])
})

test('it equals the tree past the size of a batch, in width and in depth', () => {
  for (const source of [
    `a ${'b "c" '.repeat(20_000)}`,
    'a; '.repeat(20_000),
    `${'a $('.repeat(3000)}${')'.repeat(3000)}`,
  ]) {
    expect(JSON.stringify(listCommands(source)) === JSON.stringify(fromTree(source))).toBe(true)
  }
})
