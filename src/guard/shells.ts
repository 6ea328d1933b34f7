import { resolve } from '../analysis/index.ts'
import { isReadOnly } from '../analysis/read-only.ts'
import { parse } from '../syntax/parse.ts'
import { quote } from '../syntax/quote.ts'
import type { FrontEnd } from './front-end.ts'
import { mangledInBash } from './mangling/bash.ts'
import { loadPowerShell } from './powershell.ts'

/** For `resolve`, so that it follows `pwsh`, `powershell` and `cmd`. */
export const windowsShells = () => loadPowerShell().WINDOWS_SHELL_MODELS

const bash: FrontEnd = {
  title: 'Bash',
  parse,
  resolve: (source, options) => resolve(source, { ...options, windowsShells }),
  isReadOnly: (source) => isReadOnly(parse(source)),
  mangledStrings: mangledInBash,
  quote,
  chain: (commands) => commands.join(' && '),
  assignmentsBefore({ name, start }, source) {
    const text = name.direct ? source.slice(start, name.end) : ''
    const [command] = parse(text).body
    const assignments = command?.kind === 'command' ? command.assignments : []
    return assignments.map((each) => ({ name: each.name, text: text.slice(each.start, each.end) }))
  },
}

function powerShell(edition: 'core' | 'desktop'): FrontEnd {
  const { resolvePowerShell, isReadOnlyPowerShell, mangledInPowerShell, quotePowerShell, inSequence } = loadPowerShell()
  return {
    title: 'PowerShell',
    resolve: (source, options) => resolvePowerShell(source, { ...options, windowsShells }, edition),
    isReadOnly: isReadOnlyPowerShell,
    mangledStrings: mangledInPowerShell,
    quote: (text) => quotePowerShell(text, edition),
    chain: inSequence,
  }
}

/** Each is a function, so that a shell other than Bash can be loaded at its first use. */
export const frontEnds = {
  bash: () => bash,
  pwsh: () => powerShell('core'),
  powershell: () => powerShell('desktop'),
} satisfies Record<string, () => FrontEnd>

export type ShellName = keyof typeof frontEnds
