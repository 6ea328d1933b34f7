import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { PACKAGE } from '../uncached.ts'

const ROUNDS = 15
const EDITED = 10

/** The built hook before `make`, which takes a snapshot, against the same before `ls`, which takes none. */
export const run: Suite = async () => {
  const rows = []
  for (const files of [500, 50_000]) {
    const home = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
    try {
      rows.push(await measure(home, files))
    } finally {
      rmSync(home, { recursive: true, force: true })
    }
  }
  printTable(`Snapshots: what one adds to the hook, with ${EDITED} files edited`, rows)
}

async function measure(home: string, files: number) {
  const cwd = join(home, 'project')
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home }
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0', ...args], {
      cwd,
      env,
    })
  const pathOf = (nth: number) => join(cwd, `d${Math.floor(nth / 50)}`, `f${nth}.txt`)
  for (let nth = 0; nth < files; nth++) {
    if (nth % 50 === 0) mkdirSync(join(pathOf(nth), '..'), { recursive: true })
    writeFileSync(pathOf(nth), `line ${nth}\n`.repeat(100))
  }
  // Git reads every file that is as new as the index, which no real checkout is for long.
  await setTimeout(1100)
  for (const args of ['init -q', 'add .', 'commit -qm start', 'update-ref refs/remotes/origin/main HEAD'])
    git(...args.split(' '))
  for (let nth = 0; nth < EDITED; nth++) appendFileSync(pathOf(nth), 'edited\n')

  const start = (bin: string, args: string[], input?: string) => {
    const { status, stderr } = spawnSync(process.execPath, [join(PACKAGE, bin), ...args], { cwd, env, input })
    if (status !== 0 || stderr.length > 0) throw new Error(`${bin}: ${status} ${stderr}`)
  }
  const hook = (command: string) =>
    start('dist/bin/gitkeel-hook.cjs', ['claude'], JSON.stringify({ cwd, tool_name: 'Bash', tool_input: { command } }))

  const { status, none, same } = await race(
    { status: () => git('status'), none: () => hook('ls'), same: () => hook('make') },
    ROUNDS,
  )
  const { edited } = await race({ edited: () => (appendFileSync(pathOf(0), 'again\n'), hook('make')) }, ROUNDS)
  git('reset', '--hard')
  const { undo } = await race({ undo: () => start('dist/lib/gitkeel.js', ['undo', '--yes']) }, 1)
  return {
    Files: files,
    'git status': duration(status),
    'Nothing changed': `${duration(same - none)}, ${times((same - none) / status)}`,
    'One file changed': `${duration(edited - none)}, ${times((edited - none) / status)}`,
    'undo --yes, whole': duration(undo),
  }
}
