import { spawnSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { fileURLToPath } from 'node:url'
import { loadCommands } from '../inputs/index.ts'
import { duration, printTable, type Suite } from '../measure.ts'

const SIZES = { '1 command': 0, '0.4 MB': 400_000, '4 MB': 4_000_000 }

const built = (path: string): string => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url))
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`
const PARSE = `import { readFileSync } from 'node:fs'
  import { parse } from ${JSON.stringify(built('lib/ast.js'))}
  parse(readFileSync(0, 'utf8'))`

const asIs = (command: string): string => command
const asEvent = (command: string): string =>
  JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd: tmpdir(), tool_input: { command } })

const INTERFACES = {
  'bare Node': { args: ['--eval', 'fs.readFileSync(0)'], input: asIs },
  '`parse`': { args: ['--input-type=module', '--eval', PARSE], input: asIs },
  '`gitkeel check`': { args: [built('lib/gitkeel.js'), 'check', '--json'], input: asIs },
  '`gitkeel-hook`': { args: [built('bin/gitkeel-hook.cjs'), 'claude'], input: asEvent },
}

/** Commands without git, and then a force push, so that the guard has to follow the whole text. */
export const run: Suite = async (options) => {
  const harmless = loadCommands(options).filter((command) => !/\b(?:git|gh|exit)\b/.test(command))
  const scriptOf = (length: number): string => {
    let script = ''
    for (let at = 0; script.length < length; at++) script += `${harmless[at % harmless.length]}\n`
    return `${script}git push --force\n`
  }
  const rows = Object.entries(INTERFACES).map(([name, { args, input }]) => ({
    Interface: name,
    ...Object.fromEntries(
      Object.entries(SIZES).map(([size, length]) => [size, measure(args, input(scriptOf(length)))]),
    ),
  }))
  printTable('Whole process: time and peak memory, by the size of the script', rows)
}

function measure(args: readonly string[], input: string): string {
  const rounds = Array.from({ length: 3 }, () => {
    const began = performance.now()
    const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
      input,
      cwd: tmpdir(),
      stdio: ['pipe', 'ignore', 'pipe'],
      encoding: 'utf8',
    })
    if (status !== 0 && status !== 1) throw new Error(`node ${args[0]} failed: ${stderr}`)
    return { time: performance.now() - began, kilobytes: Number(/peak (\d+)/.exec(stderr)![1]) }
  })
  const peak = Math.max(...rounds.map(({ kilobytes }) => kilobytes))
  return `${duration(Math.min(...rounds.map(({ time }) => time)))}, ${Math.round(peak / 1024)} MB`
}
