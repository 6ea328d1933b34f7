import { tmpdir } from 'node:os'
import { inspect } from 'dsh-gitkeel/guard'
import { SyntaxFault } from '../../src/powershell/syntax/cursor.ts'
import { parsePowerShell } from '../../src/powershell/syntax/parse.ts'
import { walk } from '../../src/powershell/syntax/walk.ts'
import { loadCommands } from '../inputs/index.ts'
import { POWERSHELL_SHAPES, powerShellCommands } from '../inputs/powershell.ts'
import { duration, printTable, race, type Suite, times } from '../measure.ts'
import { stockParsers } from '../parsers.ts'

/** A round is so short that V8 needs this many to optimise the parser. */
const ROUNDS = 2000
const STOCK_ROUNDS = 20
const SMALL = 1000
const GROWTH = 10

function commandsOf(source: string): string[][] {
  const tree = parsePowerShell(source)
  if (tree instanceof SyntaxFault) throw new Error(`Not PowerShell: ${source}`)
  const found: string[][] = []
  walk(tree, (node) => {
    if (node.kind === 'command')
      found.push([node.name, ...node.elements].map(({ start, end }) => source.slice(start, end)))
  })
  return found
}

export const run: Suite = async ({ powershell }) => {
  const commands = loadCommands({ commands: powershell }, powerShellCommands)
  const stock = await stockParsers('tree-sitter-powershell')
  const rows = []
  for (const [name, inputs] of Object.entries({
    [`${commands.length} calls`]: commands,
    'the same, ten times over, as one script': [Array(10).fill(commands.join('\n')).join('\n')],
  })) {
    const side = (read: (source: string) => unknown) => () => inputs.forEach((input) => read(input))
    const { ours } = await race({ ours: side(commandsOf) }, ROUNDS)
    const { web, native } = await race(
      { web: side(stock.web.commands), native: side(stock.native.commands) },
      STOCK_ROUNDS,
    )
    rows.push({
      Input: name,
      'Time for one': duration(ours / inputs.length),
      'web-tree-sitter': times(web / ours),
      'native tree-sitter': times(native / ours),
    })
  }
  printTable('PowerShell, parse and walk: how many times as fast as tree-sitter-powershell', rows)

  const growth = []
  const judge = (source: string) => () => inspect(source, { cwd: tmpdir(), shell: 'pwsh' })
  for (const [name, shape] of Object.entries(POWERSHELL_SHAPES)) {
    const { small, large } = await race({ small: judge(shape(SMALL)), large: judge(shape(SMALL * GROWTH)) }, 2)
    growth.push({ Script: name, Small: duration(small), Large: duration(large), Ratio: times(large / small) })
  }
  printTable(`Time to judge a PowerShell script, and one ${GROWTH} times as long`, growth)
}
