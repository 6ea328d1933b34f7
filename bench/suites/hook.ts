import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { duration, printTable, race, times, type Suite } from '../measure.ts'
import { PACKAGE, uncachedCopy } from '../uncached.ts'

const ROUNDS = 30
const HOOK = 'dist/bin/gitkeel-hook.cjs'
const RIVAL = join(PACKAGE, 'node_modules/.bin/cc-safety-net')

/** Both hooks give the same answer to each of these, which is checked on every run. */
const EVENTS = [
  { name: 'no git', denied: false, command: 'cd src && grep -rn TODO . | head -20' },
  { name: 'harmless git', denied: false, command: 'git status --short && git diff --stat' },
  { name: 'commit', denied: false, command: `git commit -m "$(cat <<'EOF'\nfix(cli): keep comments\n\nWhy.\nEOF\n)"` },
  { name: 'commit, with .gitkeel.json', denied: false, command: 'cd strict && git commit -m "fix: keep comments"' },
  { name: 'force push', denied: true, command: 'git push --force origin main' },
]

/** A whole process for each event, as an agent starts one. What counts is the time over Node with an empty script. */
export const run: Suite = async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  try {
    const cwd = join(scratch, 'project')
    mkdirSync(cwd)
    spawnSync('git', ['init', '--quiet'], { cwd })
    spawnSync('git', ['init', '--quiet', 'strict'], { cwd })
    writeFileSync(join(cwd, 'strict', '.gitkeel.json'), '{ "commit": { "types": ["feat", "fix"] } }')
    const empty = join(scratch, 'empty.cjs')
    writeFileSync(empty, '')

    // The rival keeps its compiled code under the home folder.
    const uncached = uncachedCopy(scratch)

    printTable('Hook: time over bare Node', await measure({ cwd, empty, home: scratch, root: PACKAGE }))
    printTable('Hook: where neither can write a cache', await measure({ cwd, empty, home: empty, root: uncached }))
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

async function measure({ cwd, empty, home, root }: Record<'cwd' | 'empty' | 'home' | 'root', string>) {
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home }
  const rows = []
  for (const { name, denied, command } of EVENTS) {
    const event = {
      session_id: 'bench',
      cwd,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command },
    }
    const input = JSON.stringify(event)
    const start =
      (denies: boolean, ...args: string[]) =>
      () => {
        const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, input })
        if (status !== 0 || stdout.includes('"deny"') !== denies)
          throw new Error(`${args[0]}, ${name}: ${stdout}${stderr}`)
      }
    const sides = {
      node: start(false, empty),
      ours: start(denied, join(root, HOOK), 'claude'),
      rival: start(denied, RIVAL, 'hook', '-cc'),
    }
    const { node, ours, rival } = await race(sides, ROUNDS)
    rows.push({
      Event: name,
      'Bare Node': duration(node),
      'gitkeel adds': duration(ours - node),
      'cc-safety-net adds': duration(rival - node),
      Share: times((ours - node) / (rival - node)),
    })
  }
  return rows
}
