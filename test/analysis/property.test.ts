import fc from 'fast-check'
import { expect, test } from 'vitest'
import { branchingScripts, exactScripts } from './generated.ts'
import { playground } from './support.ts'

const { observe, predict } = playground()
const settings = (numRuns) => ({ seed: Number(process.env.SEED ?? 1), numRuns })

test('predicts exactly what Bash runs, however commands are quoted, wrapped and arranged', () => {
  const property = fc.property(exactScripts, (script) => {
    expect(predict(script)).toEqual(observe(script))
  })
  fc.assert(property, settings(200))
})

test('covers what Bash runs on every path', () => {
  const worlds = [{}, { P: '1', L: '1' }, { Q: '1', L: '1 2 3' }, { P: '1', Q: '1', L: '1 2' }]
  const patternOf = ({ args }) => new RegExp(`^${args.join(',').replaceAll('…', '.*')}$`)
  const property = fc.property(branchingScripts, (script) => {
    const patterns = predict(script).map(patternOf)
    const observed = worlds.flatMap((world) => observe(script, world)).map(({ args }) => args.join(','))
    expect(observed.filter((line) => !patterns.some((pattern) => pattern.test(line)))).toEqual([])
  })
  fc.assert(property, settings(100))
})
