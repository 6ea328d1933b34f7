import { existsSync, readFileSync } from 'node:fs'
import { parse, resolve } from 'dsh-gitkeel/ast'
import { SHAPES } from '../inputs/growing-scripts.ts'
import { loadCommands, loadScripts } from '../inputs/index.ts'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { fastestPeer } from '../parsers.ts'

const ROUNDS = 40
const SCRIPT_ROUNDS = 8
const GIT_COMPLETION = '/usr/share/bash-completion/completions/git'
const SMALL = 1000
const GROWTH = 10

export const run: Suite = async (options) => {
  const programs = new Set(['git', 'gh'])
  const commands = loadCommands(options)
  const runsGit = (command: string) => resolve(command).invocations.some(({ program }) => programs.has(program ?? ''))
  const scripts = loadScripts(options)
  const classes: Record<string, [inputs: string[], rounds: number]> = {
    commands: [commands, ROUNDS],
    'commands without git or gh': [commands.filter((command) => !runsGit(command)), ROUNDS],
    'commands with git or gh': [commands.filter(runsGit), ROUNDS],
    'whole scripts': [scripts, SCRIPT_ROUNDS],
    // The others are libraries, such as completions, whose functions nothing calls.
    'of those that start with #!': [scripts.filter((script) => script.startsWith('#!')), SCRIPT_ROUNDS],
  }

  const costs = []
  for (const [name, [inputs, rounds]] of Object.entries(classes)) {
    if (inputs.length === 0) continue
    const best = await race(
      {
        parse: () => inputs.forEach((input) => parse(input)),
        filtered: () => inputs.forEach((input) => resolve(input, { cwd: '/repo', programs })),
        whole: () => inputs.forEach((input) => resolve(input, { cwd: '/repo' })),
        zsh: () => inputs.forEach((input) => resolve(input, { cwd: '/repo', dialect: 'zsh' })),
        unbash: () => inputs.forEach((input) => fastestPeer.commands(input)),
      },
      rounds,
    )
    const cell = (time: number) => `${duration(time / inputs.length)} (${times(time / best.unbash)})`
    costs.push({
      Input: `${inputs.length} ${name}`,
      parse: cell(best.parse),
      'resolve for git and gh': cell(best.filtered),
      'resolve with no prefilter': cell(best.whole),
      'the same as zsh': cell(best.zsh),
    })
  }
  printTable("Time for one input, and relative to unbash's parse and walk", costs)

  if (existsSync(GIT_COMPLETION)) {
    const library = readFileSync(GIT_COMPLETION, 'utf8')
    const { whole } = await race({ whole: () => resolve(library, { uncalledFunctions: true }) }, SCRIPT_ROUNDS)
    printTable('Time to resolve every function of a library', [
      { Script: "bash-completion's git", Characters: library.length, Time: duration(whole) },
    ])
  }

  const growth = []
  for (const [name, shape] of Object.entries(SHAPES)) {
    const [small, large] = [shape(SMALL), shape(SMALL * GROWTH)]
    const best = await race({ small: () => resolve(small), large: () => resolve(large) }, 2)
    growth.push({
      Script: name,
      Small: duration(best.small),
      Large: duration(best.large),
      Ratio: times(best.large / best.small),
    })
  }
  printTable(`Time to resolve a script, and one ${GROWTH} times as long`, growth)
}
