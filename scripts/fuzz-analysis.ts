// Feeds mutated scripts to the parser, the analysis and the guard. None of the text is ever run:
//
//   npx tsx scripts/fuzz-analysis.ts SECONDS [FILE.jsonl...]
//
// The files add seeds, one { command } or { script } a line. SEED=n repeats a run, and FUZZ_SHELL=zsh or pwsh picks a shell.
import { deepStrictEqual, equal, ok } from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { builtInCommands } from '../bench/inputs/commands.ts'
import { powerShellCommands } from '../bench/inputs/powershell.ts'
import { judge } from '../src/guard/judge.ts'
import { defaultSettings } from '../src/config/read-settings.ts'
import { frontEnds, type ShellName } from '../src/guard/shells.ts'
import '../src/syntax/load-node.ts'
import { exactScripts, syntaxSamples } from '../test/powershell/samples.ts'
import { mutated } from '../test/support/mutate.ts'

const BATCH = 200
const HANG_MILLISECONDS = 20_000
const FIXTURES = new URL('../test/analysis/fixtures/', import.meta.url)
const cwd = '/repo'
const shell = (process.env.FUZZ_SHELL ?? 'bash') as ShellName

const [seconds, ...files] = process.argv.slice(2)
if (!(Number(seconds) > 0)) throw new Error('Give the number of seconds to run for, then any JSON Lines files of seeds')

const fixtures = readdirSync(FIXTURES).flatMap((name) => linesOf(new URL(name, FIXTURES)))
const ownSeeds =
  shell === 'pwsh' || shell === 'powershell'
    ? [powerShellCommands, exactScripts, syntaxSamples]
    : [builtInCommands, fixtures.map((line) => line.replaceAll('⏎', '\n'))]
const corpora = [...ownSeeds, ...files.map(seedsIn)]
const single = fc.oneof(...corpora.map(mutated))
// In a pair, one script meets the variables, functions and files that the other leaves.
const scripts = fc.oneof(
  single,
  fc.tuple(single, single).map((pair) => pair.join('\n')),
)

const seed = Number(process.env.SEED ?? Date.now() % 1e9)
const deadline = Date.now() + Number(seconds) * 1000
let count = 0
let faults = 0
let current = ''
while (Date.now() < deadline) {
  const batch = fc.sample(scripts, { seed: seed + count, numRuns: BATCH })
  try {
    // Only the `vm` module can interrupt code that never yields.
    runInNewContext('checkAll()', { checkAll: () => checkAll(batch) }, { timeout: HANG_MILLISECONDS })
  } catch (error) {
    faults++
    console.log(`${JSON.stringify(current)}\n${(error as Error).stack}\n`)
  }
}
console.log(`${count} scripts from seed ${seed}, ${faults} faults`)
if (faults > 0) process.exitCode = 1

function checkAll(batch: readonly string[]): void {
  for (current of batch) {
    count++
    check(current)
  }
}

function check(source: string): void {
  const options = { cwd, uncalledFunctions: true, readFile: () => 'from disk\n' }
  const frontEnd = frontEnds[shell]()
  frontEnd.isReadOnly(source)
  for (const invocation of frontEnd.resolve(source, options).invocations) {
    for (const { start, end } of [invocation, ...invocation.args]) {
      ok(start >= 0 && start <= end && end <= source.length, `The span ${start}-${end} lies outside the script`)
    }
    invocation.stdin()
    invocation.envNames()
  }

  const policy = { cwd, shell, settings: { ...defaultSettings, unresolved: 'deny' as const } }
  const filtered = judge(source, policy)
  const whole = judge(source, { ...policy, unfiltered: true })
  equal(filtered.internalError, undefined)
  deepStrictEqual(filtered, whole)
}

function linesOf(file: string | URL): string[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

function seedsIn(file: string): string[] {
  return linesOf(file).map((line) => {
    const { command, script = command } = JSON.parse(line) as { command?: string; script?: string }
    if (typeof script !== 'string') throw new Error(`A line of ${file} has neither "command" nor "script"`)
    return script
  })
}
