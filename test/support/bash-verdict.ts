import { spawnSync } from 'node:child_process'

/** Does Bash accept the script? `-n` runs nothing. It exits 0 after a fault in `[[ ]]`, so its words count too. */
export function bashAccepts(script: string): boolean {
  const { status, stderr } = spawnSync('bash', ['-O', 'extglob', '-n'], { input: script, encoding: 'utf8' })
  return status === 0 && !/^bash: line \d+: (?!warning)/m.test(stderr)
}
