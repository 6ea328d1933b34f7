// Runs the suites named on the command line, or all of them: npm run bench -- [SUITE...] [--commands FILE.jsonl]
import { readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { basename } from 'node:path'
import { parseArgs } from 'node:util'
import type { Suite } from './measure.ts'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { commands: { type: 'string' }, scripts: { type: 'string' }, chart: { type: 'string' } },
})
const known = readdirSync(new URL('suites', import.meta.url)).map((file) => basename(file, '.ts'))
const unknown = positionals.find((name) => !known.includes(name))
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from: ${known.join(', ')}.`)

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`)
for (const name of positionals.length > 0 ? positionals : known) {
  const { run } = (await import(`./suites/${name}.ts`)) as { run: Suite }
  await run(options)
}
