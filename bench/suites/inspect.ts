import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolve } from 'dsh-gitkeel/ast'
import { inspect } from 'dsh-gitkeel/guard'
import { loadCommands } from '../inputs/index.ts'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { fastestPeer } from '../parsers.ts'
import { createProject } from '../project.ts'

/** Enough calls in a round for the clock and the JIT, however few the commands. */
const CALLS_A_ROUND = 5000

const WARM_UP_MS = 3000

/** Scripts that would take quadratic time or worse if any step of the guard did. */
const GROWING: Readonly<Record<string, (count: number) => string>> = {
  'commits, each denied': (count) => lines(count, (n) => `git commit -m "Step ${n}"`),
  'branches that set a flag': (count) => `${lines(count, (n) => `[ -f ${n} ] && flag=-o${n}`)}\ngit push $flag`,
  'x=$x$x': (count) => `x=a\n${lines(count, () => 'x=$x$x')}\ngit commit -m "$x"`,
  'edits, stashes and resets': (count) => lines(count, (n) => `echo >f${n}; git stash; git reset --hard`),
  'aliases set and used': (count) => lines(count, (n) => `git config alias.a${n} push; git a${n}`),
}

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n')

export const run: Suite = async (options) => {
  const scratch = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  const { HOME } = process.env
  try {
    // The peer reads and writes under the home directory.
    process.env.HOME = scratch
    const cwd = join(scratch, 'repo')
    createProject(cwd)
    await compare(loadCommands(options), cwd)
    await grow(cwd)
  } finally {
    process.env.HOME = HOME
    rmSync(scratch, { recursive: true })
  }
}

async function compare(commands: readonly string[], cwd: string): Promise<void> {
  const { checkCommand } = await import('cc-safety-net/api')
  const ours = (command: string) => inspect(command, { cwd })
  const withoutGit = commands.filter(
    (command) => !resolve(command).invocations.some(({ program }) => program === 'git' || program === 'gh'),
  )
  printTable('Whole inspection, for each command, once warm', [
    await row('all', commands, ours, 'cc-safety-net', (command) => checkCommand({ command, cwd }), 6),
    await row('without git or gh', withoutGit, ours, "unbash's parse and walk", fastestPeer.commands, 25),
  ])
}

type Check = (command: string) => unknown

async function row(
  kind: string,
  commands: readonly string[],
  ours: Check,
  peerName: string,
  peer: Check,
  rounds: number,
) {
  const calls = Array.from({ length: Math.ceil(CALLS_A_ROUND / commands.length) }, () => commands).flat()
  const over = (check: Check) => () => calls.forEach((command) => check(command))
  warmUp(over(ours))
  warmUp(over(peer))
  const best = await race({ ours: over(ours), peer: over(peer) }, rounds)
  return {
    commands: `${kind} (${commands.length})`,
    gitkeel: duration(best.ours / calls.length),
    peer: peerName,
    "peer's time": duration(best.peer / calls.length),
    'speed-up': times(best.peer / best.ours),
  }
}

/** Gives each side the same time for the JIT, which a count of rounds would not. */
function warmUp(pass: () => void): void {
  for (const until = performance.now() + WARM_UP_MS; performance.now() < until;) pass()
}

async function grow(cwd: string): Promise<void> {
  const rows = []
  for (const [script, make] of Object.entries(GROWING)) {
    const [small, large] = [make(1000), make(10_000)]
    const best = await race({ small: () => inspect(small, { cwd }), large: () => inspect(large, { cwd }) }, 3)
    rows.push({
      script,
      '1,000 lines': duration(best.small),
      '10,000 lines': duration(best.large),
      growth: times(best.large / best.small),
    })
  }
  printTable('Inspection of ten times the script', rows)
}
