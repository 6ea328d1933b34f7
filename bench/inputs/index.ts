import { readFileSync } from 'node:fs'
import { shellScriptsIn, SYSTEM_FOLDERS } from '../../test/support/system-scripts.ts'
import type { Options } from '../measure.ts'
import { builtInCommands } from './commands.ts'

export function loadCommands({ commands }: Options, builtIn: readonly string[] = builtInCommands): string[] {
  // A command reaches a guard as JSON. That also flattens the strings, as no template would.
  const records = commands
    ? readFileSync(commands, 'utf8')
        .split('\n')
        .filter((line) => line.trim())
    : builtIn.map((command) => JSON.stringify({ command }))
  return records.map((line) => (JSON.parse(line.trim()) as { command: string }).command)
}

export const loadScripts = ({ scripts }: Options): string[] =>
  shellScriptsIn(scripts ? [scripts] : SYSTEM_FOLDERS).map(({ text }) => text)
