import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { barChart } from '../chart.ts'
import { loadCommands, loadScripts } from '../inputs/index.ts'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { type Contender, fastestPeer, ours, oursWithoutTree, stockParsers } from '../parsers.ts'

const SHORT_COMMAND_LENGTH = 60
const ROUNDS = 60
/** The stock grammar takes a hundred times as long, so it has less need of rounds to rise above the noise. */
const STOCK_ROUNDS = 3

export const run: Suite = async (options) => {
  const commands = loadCommands(options)
  const classes = {
    'short commands': commands.filter((command) => command.length <= SHORT_COMMAND_LENGTH),
    'mixed agent commands': commands,
    'heredoc commands': commands.filter((command) => /<<-?\s*['"]?\w/.test(command)),
    'whole scripts': loadScripts(options),
  }
  const stock = await stockParsers()

  for (const job of ['parse', 'commands'] as const) {
    const results = []
    for (const [name, inputs] of Object.entries(classes).filter(([, members]) => members.length > 0)) {
      const side = (contender: Contender) => () => inputs.forEach((input) => contender[job](input))
      const best = {
        ...(await race({ ours: side(ours), unbash: side(fastestPeer) }, ROUNDS)),
        ...(await race({ web: side(stock.web), native: side(stock.native) }, STOCK_ROUNDS)),
      }
      results.push({ name, count: inputs.length, ...best })
    }
    printTable(
      `${job === 'parse' ? 'Parse alone' : 'Parse and walk'}: how many times as fast dsh-gitkeel is`,
      results.map(({ name, count, ours: time, unbash, web, native }) => ({
        Input: `${count} ${name}`,
        'Time for one': duration(time / count),
        unbash: times(unbash / time),
        'web-tree-sitter': times(web / time),
        'native tree-sitter': times(native / time),
      })),
    )
    if (job === 'commands' && options.chart) {
      const groups = results.map(({ name, ours: time, unbash, web, native }) => ({
        name,
        bars: { 'dsh-gitkeel': unbash / time, unbash: 1, 'tree-sitter-bash': unbash / Math.min(web, native) },
      }))
      writeFileSync(options.chart, barChart('Parse and walk: speed relative to unbash', groups))
    }
  }
  await printListing(classes)
  printFirstAnswer()
}

async function printListing(classes: Record<string, readonly string[]>): Promise<void> {
  const rows = []
  for (const [name, inputs] of Object.entries(classes).filter(([, members]) => members.length > 0)) {
    const sides = {
      ours: () => inputs.forEach((input) => oursWithoutTree(input)),
      unbash: () => inputs.forEach((input) => fastestPeer.commands(input)),
    }
    const best = await race(sides, ROUNDS)
    rows.push({
      Input: `${inputs.length} ${name}`,
      'Time for one': duration(best.ours / inputs.length),
      unbash: times(best.unbash / best.ours),
    })
  }
  printTable("`listCommands`: how many times as fast as unbash's parse and walk", rows)
}

function printFirstAnswer(): void {
  const script = fileURLToPath(new URL('../first-answer.mjs', import.meta.url))
  const timeInNewProcess = (name: string): number =>
    Number(execFileSync(process.execPath, [script, name], { encoding: 'utf8' }))
  const rounds = Array.from({ length: 30 }, () => [timeInNewProcess('dsh-gitkeel/ast'), timeInNewProcess('unbash')])
  const [time, unbash] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side]!))) as [number, number]
  printTable('Import to first answer', [
    { 'dsh-gitkeel': duration(time), unbash: duration(unbash), Ratio: (time / unbash).toFixed(2) },
  ])
}
