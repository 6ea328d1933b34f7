import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadScripts } from '../inputs/index.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'
import { PACKAGE, uncachedCopy } from '../uncached.ts'

const ROUNDS = 9
const CLI = 'dist/lib/gitkeel.js'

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
  const rows = [
    { Input: '1 script', ...(await measure(scripts, 1)) },
    { Input: '1,000 scripts', ...(await measure(scripts, 1000)) },
    { Input: '10,000 scripts', ...(await measure(scripts, 10_000)) },
    { Input: '1,000 short ones that each commit and push', ...(await measure(RELEASES, 1000)) },
  ]
  printTable('Lint: whole process, against reading and parsing alone', rows)
}

async function measure(pool: readonly string[], count: number): Promise<Record<string, string>> {
  const scripts = Array.from({ length: count }, (_, index) => pool[index % pool.length]!)
  const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  const cwd = join(scratch, 'project', 'scripts')
  const start =
    (...args: string[]) =>
    () => {
      const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] })
      if ((status !== 0 && status !== 1) || /Error/.test(String(stderr)))
        throw new Error(`node ${args[0]} failed: ${stderr}`)
    }
  try {
    mkdirSync(cwd, { recursive: true })
    spawnSync('git', ['init', '--quiet', '..'], { cwd })
    for (const [index, script] of scripts.entries()) writeFileSync(join(cwd, `${index}.sh`), script)
    const sides = {
      floor: start('--input-type=module', '-e', READ_AND_PARSE),
      lint: start(join(PACKAGE, CLI), 'lint', '.'),
      uncached: start(join(uncachedCopy(scratch), CLI), 'lint', '.'),
    }
    const { floor, lint, uncached } = await race(sides, ROUNDS)
    const megabytes = scripts.reduce((sum, script) => sum + Buffer.byteLength(script), 0) / 1e6
    return {
      MB: megabytes.toFixed(1),
      'Read and parse': duration(floor),
      Lint: duration(lint),
      Ratio: times(lint / floor),
      'With no code cache': times(uncached / floor),
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
