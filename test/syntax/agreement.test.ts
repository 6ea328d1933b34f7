import fc from 'fast-check'
import * as unbash from 'unbash'
import { describe, expect, test } from 'vitest'
import { isValid, parse, walk } from '../../src/ast.ts'
import { bashAccepts } from '../support/bash-verdict.ts'
import { mutated } from '../support/mutate.ts'
import { shellScriptsIn, SYSTEM_FOLDERS } from '../support/system-scripts.ts'
import { assertWellFormed } from './invariants.ts'
import { isKnownDifference } from './known-differences.ts'
import { listByCore, listByTreeSitter } from './reference.ts'
import { HIDING_PLACES, SAMPLES } from './samples.ts'

const systemScripts = shellScriptsIn(SYSTEM_FOLDERS)
const accepts = (source) => parse(source).errors.length === 0

describe('with bash -n', () => {
  test.for(SAMPLES)('%j is valid', (source) => {
    expect(parse(source).errors).toEqual([])
    expect(bashAccepts(source)).toBe(true)
  })

  test('on damaged scripts', () => {
    const comparable = mutated(SAMPLES).filter((source) => !isKnownDifference(source))
    fc.assert(
      fc.property(comparable, (source) => accepts(source) === bashAccepts(source)),
      { seed: 1, numRuns: 1500 },
    )
  })

  test.skipIf(systemScripts.length === 0)("on this system's scripts", () => {
    const refused = systemScripts.filter(({ text }) => !accepts(text) && bashAccepts(text))
    expect(refused.map(({ path }) => path)).toEqual([])
  })
})

test('isValid says what parse does', () => {
  const agrees = (source) => isValid(source) === accepts(source)
  const long = 'a b\n'.repeat(50_000)
  const unusual = ['', 'cat <<`a`\nb', 'cat <<a\nb', long, `${long}fi`, `fi\n${long}`]
  expect([...SAMPLES, ...unusual].filter((source) => !agrees(source))).toEqual([])
  fc.assert(fc.property(mutated([...SAMPLES, ...HIDING_PLACES]), agrees), { seed: 3, numRuns: 10_000 })
  expect(() => isValid(undefined)).toThrow('takes a string')
})

describe("with tree-sitter's runtime", () => {
  const expectSameTree = (source) => {
    const script = parse(source)
    assertWellFormed(script, source)
    // This error comes from the second pass, which tree-sitter does not make.
    const errors = script.errors.filter(({ code }) => code !== 'ambiguous-heredoc')
    expect(errors.length > 0 ? undefined : listByCore(source)).toEqual(listByTreeSitter(source))
  }

  test.for(SAMPLES)('on %j', expectSameTree)

  test('on damaged scripts', () =>
    fc.assert(fc.property(mutated([...SAMPLES, ...HIDING_PLACES]), expectSameTree), { seed: 2, numRuns: 4000 }))

  test.skipIf(systemScripts.length === 0)("on this system's scripts", () => {
    for (const { text } of systemScripts.filter((_, index) => index % 5 === 0)) expectSameTree(text)
  })
})

test.skipIf(systemScripts.length === 0)("unbash finds the same commands in this system's scripts", () => {
  const differing = systemScripts.filter(({ text }) => {
    const ours = []
    walk(parse(text), (node) =>
      node.kind === 'command' && node.words.length > 0 ? ours.push(node.words.length) : true,
    )
    const theirs = []
    const visit = (node) => {
      if (node.type === 'Command' && node.name) theirs.push(node.args.length + 1)
      unbash.forEachChild(node, visit)
    }
    visit(unbash.parse(text))
    return accepts(text) && String(ours.toSorted()) !== String(theirs.toSorted())
  })
  expect(differing.map(({ path }) => path)).toEqual([])
})
