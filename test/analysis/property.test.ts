import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { lacksZsh } from '../support/programs.ts'
import { branchingScripts, exactScripts } from './generated.ts'
import { playground } from './support.ts'

const settings = (numRuns) => ({ seed: Number(process.env.SEED ?? 1), numRuns })

describe.for(['bash', 'zsh'])('%s', (shell) => {
  const { observe, predict } = playground(shell)
  const inShell = test.skipIf(shell === 'zsh' && lacksZsh)

  inShell('predicts exactly what it runs, however commands are quoted, wrapped and arranged', () => {
    const property = fc.property(exactScripts(shell), (script) => {
      expect(predict(script)).toEqual(observe(script))
    })
    fc.assert(property, settings(200))
  })

  inShell('covers what it runs on every path', () => {
    const worlds = [{}, { P: '1', L: '1' }, { Q: '1', L: '1 2 3' }, { P: '1', Q: '1', L: '1 2' }]
    const patternOf = ({ args }) => new RegExp(`^${args.join(',').replaceAll('…', '.*')}$`)
    const property = fc.property(branchingScripts(shell), (script) => {
      const patterns = predict(script).map(patternOf)
      const observed = worlds.flatMap((world) => observe(script, world)).map(({ args }) => args.join(','))
      expect(observed.filter((line) => !patterns.some((pattern) => pattern.test(line)))).toEqual([])
    })
    fc.assert(property, settings(100))
  })
})
