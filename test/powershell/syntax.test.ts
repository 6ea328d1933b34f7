import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SyntaxFault } from '../../src/powershell/syntax/cursor.ts'
import { parsePowerShell } from '../../src/powershell/syntax/parse.ts'
import { walk } from '../../src/powershell/syntax/walk.ts'
import { mutated } from '../support/mutate.ts'
import { exactScripts, syntaxSamples } from './samples.ts'
import { lacksPwsh, realPowerShell } from './support.ts'

const seed = Number(process.env.SEED ?? 18)
const samples = [...exactScripts, ...syntaxSamples]

/** Where the name and the elements of each command lie, as the fixture prints them for PowerShell's own tree. */
function commandsOf(source) {
  const tree = parsePowerShell(source)
  if (tree instanceof SyntaxFault) return `expected ${tree.expected} at ${tree.at}`
  const found = []
  walk(tree, (node) => {
    if (node.kind === 'command')
      found.push([node.name, ...node.elements].map(({ start, end }) => `${start}-${end}`).join(' '))
  })
  return found.sort()
}

describe.skipIf(lacksPwsh)("against PowerShell's parser", () => {
  const real = realPowerShell()

  function compare(scripts) {
    const verdicts = real.parse(scripts).map((verdict, nth) => ({ ...verdict, source: scripts[nth] }))
    // PowerShell splits what follows `--%` into two elements.
    for (const { source, commands, errors } of verdicts.filter(({ source }) => !source.includes('--%'))) {
      if (errors.length === 0) expect.soft(commandsOf(source), source).toEqual(commands.sort())
    }
    return verdicts.filter(({ errors }) => errors.length > 0)
  }

  test('the samples have the same commands, with either line end', () => {
    const invalid = compare([...samples, ...samples.map((source) => source.replaceAll('\n', '\r\n'))])
    // Only the base class is missing.
    expect(invalid.filter(({ errors }) => errors.some((id) => id !== 'TypeNotFound'))).toEqual([])
  })

  test('damaged samples that are still valid have the same commands, and most others are refused', () => {
    const scripts = fc.sample(mutated(samples), { seed, numRuns: Number(process.env.RUNS ?? 3000) })
    const invalid = compare(scripts.filter((source) => source.isWellFormed()))
    const accepted = invalid.filter(({ source }) => !(parsePowerShell(source) instanceof SyntaxFault))
    // PowerShell's parser also checks meaning: unknown types, repeated keys, a splat in an expression.
    expect(accepted.length / invalid.length).toBeLessThan(0.05)
    expect(invalid.length).toBeGreaterThan(scripts.length / 4)
  })
})

test.for(['git "a', "git 'a", 'git (a', 'if ($a) { git b', "git @'\na\n '@", 'git a <b', 'git a |', '"$a: b"', 'a; }'])(
  '%s is not valid',
  (source) => expect(parsePowerShell(source)).toBeInstanceOf(SyntaxFault),
)
