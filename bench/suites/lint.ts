import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { loadScripts } from '../inputs/index.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'

const ROUNDS = 3
const CLI = fileURLToPath(new URL('../../dist/lib/gitkeel.js', import.meta.url))

/** The floor: a process that reads and parses each file, and does nothing with the tree. */
const READ_AND_PARSE = `
  import { readdirSync, readFileSync } from 'node:fs'
  import { parse } from ${JSON.stringify(new URL('../../dist/lib/ast.js', import.meta.url))}
  for (const name of readdirSync('.')) parse(readFileSync(name, 'utf8'))`

const RELEASES = Array.from(
  { length: 1000 },
  (_, minor) => `#!/bin/bash
set -euo pipefail
version=1.${minor}.0
for file in dist/*.js; do
  if [ -s "$file" ]; then gzip -k "$file"; fi
done
git commit -am "chore: release $version"
git push origin main
`,
)

export const run: Suite = async (options) => {
  const scripts = loadScripts(options)
  // These get the guard's whole analysis, which for one intricate script can outweigh parsing all the others.
  const plain = scripts.filter((script) => !/\bgit\b/.test(script))
  const rows = [
    { Input: '1 script', ...(await measure(scripts, 1)) },
    { Input: '1,000 scripts', ...(await measure(scripts, 1000)) },
    { Input: '1,000, none that names git', ...(await measure(plain, 1000)) },
    { Input: '10,000, none that names git', ...(await measure(plain, 10_000)) },
    { Input: '1,000 short ones that each commit and push', ...(await measure(RELEASES, 1000)) },
  ]
  printTable('Lint: whole process, against reading and parsing alone', rows)
}

async function measure(pool: readonly string[], count: number): Promise<Record<string, string>> {
  const scripts = Array.from({ length: count }, (_, index) => pool[index % pool.length]!)
  const cwd = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  const start =
    (...args: string[]) =>
    () => {
      const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] })
      if (status !== 0 && status !== 1) throw new Error(`node ${args[0]} failed: ${stderr}`)
    }
  try {
    for (const [index, script] of scripts.entries()) writeFileSync(join(cwd, `${index}.sh`), script)
    const { floor, lint } = await race(
      { floor: start('--input-type=module', '-e', READ_AND_PARSE), lint: start(CLI, 'lint', '.') },
      ROUNDS,
    )
    const megabytes = scripts.reduce((sum, script) => sum + Buffer.byteLength(script), 0) / 1e6
    return {
      MB: megabytes.toFixed(1),
      'Read and parse': duration(floor),
      Lint: duration(lint),
      Ratio: times(lint / floor),
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
