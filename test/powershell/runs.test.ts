import fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { quotePowerShell, inSequence } from '../../src/powershell/index.ts'
import { exactScripts } from './samples.ts'
import { generatedScripts } from './scripts.ts'
import { lacksPwsh, realPowerShell } from './support.ts'

const seed = Number(process.env.SEED ?? 18)
/** With this, PowerShell 7 passes arguments as 5.1 does. */
const LEGACY = "$PSNativeCommandArgumentPassing = 'Legacy'; "

describe.skipIf(lacksPwsh)('against real runs', () => {
  const real = realPowerShell()
  let observed
  beforeAll(() => void (observed = real.observe(exactScripts)))

  test.for(exactScripts.map((source, nth) => [source, nth]))('%s', ([source, nth]) => {
    expect(observed[nth]).not.toEqual([])
    expect(real.predict(source)).toEqual(observed[nth])
  })

  test.for([
    ['pwsh', ''],
    ['powershell', LEGACY],
  ])('generated scripts run as %s predicts', ([shell, preamble]) => {
    const scripts = fc.sample(generatedScripts, { seed, numRuns: Number(process.env.RUNS ?? 30) })
    const calls = real.observe(scripts.map((source) => preamble + source))
    expect(calls.flat().length).toBeGreaterThan(scripts.length)
    for (const [nth, source] of scripts.entries()) expect.soft(real.predict(source, shell), source).toEqual(calls[nth])
  })

  test.for([
    ['core', ''],
    ['desktop', LEGACY],
  ])('a quoted word reaches a program whole in the %s edition', ([edition, preamble]) => {
    const unit = fc.constantFrom(...'ab1 -.:,/=+@%$#~*"\'`\\\n(){}<>|&;’“–中')
    const words = fc.sample(fc.string({ unit, maxLength: 6 }), { seed, numRuns: 600 })
    const [[call]] = real.observe([
      `${preamble}git a a ${words.map((word) => quotePowerShell(word, edition)).join(' ')}`,
    ])
    expect(call.slice(5)).toEqual(words)
  })

  test('a sequence stops at the first failure', () => {
    const [calls] = real.observe([inSequence(['git a', 'git fail', 'git b'])])
    expect(calls.map((call) => call[3])).toEqual(['a', 'fail'])
  })
})
