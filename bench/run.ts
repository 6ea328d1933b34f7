// Runs the suites named on the command line, or all of them: npm run bench -- [SUITE...] [--commands FILE.jsonl]
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import type { Suite } from './measure.ts'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commands: { type: 'string' },
    powershell: { type: 'string' },
    scripts: { type: 'string' },
    chart: { type: 'string' },
    repositories: { type: 'string' },
  },
})
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => basename(file, '.ts'))
const unknown = positionals.find((name) => !known.includes(name))
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`)

if (positionals.length === 1) {
  const { run } = (await import(`./suites/${positionals[0]}.ts`)) as { run: Suite }
  await run(options)
} else {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`)
  // Each suite gets a process of its own: a heap that the host has filled slows every later fork and collection.
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`)
  for (const name of positionals.length > 0 ? positionals : known) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1]!, name, ...flags], { stdio: 'inherit' })
  }
}
