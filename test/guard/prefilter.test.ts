import fc from 'fast-check'
import { expect, test } from 'vitest'
import { builtInRules, defaultSettings } from '../../src/guard.ts'
import { judge } from '../../src/guard/judge.ts'
import { labelledCommands } from '../support/guard.ts'

const settings = { ...defaultSettings, unresolved: 'deny', protectedBranches: ['main'] }

const examples = builtInRules.flatMap((rule) => Object.values(rule.examples).flat())
const seeds = [...labelledCommands().map(({ command }) => command), ...examples]

function expectSameVerdict(command) {
  expect(judge(command, { settings }), command).toEqual(judge(command, { settings, unfiltered: true }))
}

test('the prefilter changes no verdict on the labelled commands and the examples', () => {
  for (const command of seeds) expectSameVerdict(command)
})

test('nor on those commands with words dropped and swapped', () => {
  const words = fc.constantFrom('', ...new Set(examples.flatMap((command) => command.split(' '))))
  const edits = fc.array(fc.tuple(fc.nat(), words), { minLength: 1, maxLength: 3 })
  const property = fc.property(fc.constantFrom(...examples, ...seeds), edits, (seed, changes) => {
    const command = seed.split(' ')
    for (const [at, word] of changes) command[at % command.length] = word
    expectSameVerdict(command.join(' '))
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})

test.for(['a', 'a=', '.', '-', 'a-b'])('nor with %s at the start of each short option', (stray) => {
  for (const command of examples) expectSameVerdict(command.replace(/ -(?=[a-z])/gi, ` -${stray}`))
})
