import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { PACKAGE } from '../uncached.ts'

const HOOK = join(PACKAGE, 'dist/bin/gitkeel-hook.cjs')
const COMMIT = 'git commit -m "feat: add them"'

/** The built hook with the rule `secret`, against the same with that rule off, and against git's own diff. */
export const run: Suite = async () => {
  const rows = []
  for (const files of [1, 1000, 10_000]) {
    const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
    try {
      rows.push(...(await measure(scratch, files)))
    } finally {
      rmSync(scratch, { recursive: true, force: true })
    }
  }
  printTable('Secret scan: what it adds to the hook, for new files of 2 kB', rows)
}

async function measure(scratch: string, files: number) {
  const cwd = join(scratch, 'project')
  const code = readFileSync(import.meta.filename, 'utf8').slice(0, 2000)
  for (let nth = 0; nth < files; nth++) {
    const folder = join(cwd, `d${Math.floor(nth / 50)}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `f${nth}.ts`), `${code}\n// ${nth}\n`)
  }
  const environment = (rules: object, name: string) => {
    mkdirSync(join(scratch, name, 'gitkeel'), { recursive: true })
    writeFileSync(join(scratch, name, 'gitkeel/config.json'), JSON.stringify({ rules, snapshots: false }))
    return { PATH: process.env.PATH, HOME: scratch, XDG_CONFIG_HOME: join(scratch, name) }
  }
  const [on, off] = [environment({}, 'on'), environment({ secret: 'off' }, 'off')]
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0', ...args], {
      cwd,
      env: on,
      maxBuffer: Infinity,
    })
  const hook = (command: string, env: NodeJS.ProcessEnv) => () => {
    const input = JSON.stringify({ cwd, tool_name: 'Bash', tool_input: { command } })
    const { status, stdout, stderr } = spawnSync(process.execPath, [HOOK, 'claude'], { cwd, env, input })
    if (status !== 0 || stdout.length + stderr.length > 0) throw new Error(`${command}: ${stdout}${stderr}`)
  }
  const row = async (command: string, diff: () => unknown) => {
    const best = await race({ on: hook(command, on), off: hook(command, off), diff }, files > 1000 ? 5 : 20)
    const added = best.on - best.off
    return {
      Files: files,
      Command: command.replace(/ -m .*/, ''),
      'The scan adds': duration(added),
      "git's own work": duration(best.diff),
      Ratio: times(added / best.diff),
    }
  }

  git('init', '-q')
  const unstaged = await row(`git add -A && ${COMMIT}`, () => git('grep', '--untracked', '-c', 'import'))
  git('add', '-A')
  const staged = await row(COMMIT, () => git('diff', '--cached'))
  git('commit', '-qm', 'feat: add them')
  return [unstaged, staged, await row('git push origin HEAD', () => git('show'))]
}
