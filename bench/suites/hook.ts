// A whole process for each event, as an agent starts one. What counts is the time over Node with an empty script.
import { spawnSync } from 'node:child_process'
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadCommands } from '../inputs/index.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'
import { createProject } from '../project.ts'
import { PACKAGE, uncachedCopy } from '../uncached.ts'

const ROUNDS = 20
const MIX_SIZE = 120
const MIX_ROUNDS = 3
/** Between two shell calls an agent has often edited a file, which the next snapshot must copy. */
const CALLS_AN_EDIT = 3
const HOOK = 'dist/bin/gitkeel-hook.cjs'
const RIVAL = join(PACKAGE, 'node_modules/.bin/cc-safety-net')

const EVENTS = {
  'only reads': 'cd src && grep -rn TODO . | head -20',
  'harmless git': 'git status --short && git diff --stat',
  'a build: snapshot': 'npm run build 2>&1 | tail -20',
  'a commit: secret scan and snapshot': `git commit -am "$(cat <<'EOF'\nfix(cli): keep comments\n\nWhy.\nEOF\n)"`,
  'a force push: denied': 'git push --force origin main',
}

type Place = Record<'cwd' | 'empty' | 'home' | 'root', string>
type Timing = Record<'node' | 'ours' | 'rival', number>

export const run: Suite = async (options) => {
  const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  try {
    const cwd = join(scratch, 'project')
    createProject(cwd)
    const empty = join(scratch, 'empty.cjs')
    writeFileSync(empty, '')
    const place = { cwd, empty, home: scratch, root: PACKAGE }

    const withoutSnapshots = { ...place, home: join(scratch, 'other') }
    mkdirSync(join(withoutSnapshots.home, '.config/gitkeel'), { recursive: true })
    writeFileSync(join(withoutSnapshots.home, '.config/gitkeel/config.json'), '{ "snapshots": false }')

    const commands = loadCommands(options)
    const rows = [
      await timeMix(commands, place),
      { ...(await timeMix(commands, withoutSnapshots)), Event: 'the same, with snapshots off' },
    ]
    for (const [name, command] of Object.entries(EVENTS)) rows.push(rowOf(name, await time(command, place, ROUNDS)))
    // The rival keeps its compiled code under the home folder.
    const uncached = { ...place, home: empty, root: uncachedCopy(scratch) }
    rows.push(rowOf('only reads, where neither can write a cache', await time(EVENTS['only reads'], uncached, ROUNDS)))
    printTable('Hook: time over bare Node, in a repository with edits', rows)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

async function timeMix(commands: readonly string[], place: Place) {
  const step = Math.max(1, Math.floor(commands.length / MIX_SIZE))
  const sample = commands.filter((_, index) => index % step === 0).slice(0, MIX_SIZE)
  const edit = () => appendFileSync(join(place.cwd, 'notes.txt'), 'One more line.\n')
  const timings: Timing[] = []
  for (const [index, command] of sample.entries()) {
    timings.push(await time(command, place, MIX_ROUNDS, index % CALLS_AN_EDIT === 0 ? edit : undefined))
  }
  const mean = (side: keyof Timing) => timings.reduce((sum, timing) => sum + timing[side], 0) / timings.length
  return rowOf(`a mix of ${sample.length} commands`, { node: mean('node'), ours: mean('ours'), rival: mean('rival') })
}

function time(command: string, { cwd, empty, home, root }: Place, rounds: number, edit = () => {}): Promise<Timing> {
  const env = { PATH: process.env.PATH, SHELL: '/bin/bash', HOME: home, USERPROFILE: home }
  const event = { session_id: 'bench', cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }
  const start =
    (...args: string[]) =>
    () => {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input: JSON.stringify(event) })
      if (status !== 0) throw new Error(`${args[0]} failed on ${command}: ${stdout}${stderr}`)
    }
  return race(
    { edit, node: start(empty), ours: start(join(root, HOOK), 'claude'), rival: start(RIVAL, 'hook', '-cc') },
    rounds,
  )
}

const rowOf = (name: string, { node, ours, rival }: Timing) => ({
  Event: name,
  'Bare Node': duration(node),
  'gitkeel adds': duration(ours - node),
  'cc-safety-net adds': duration(rival - node),
  Share: times((ours - node) / (rival - node)),
})
