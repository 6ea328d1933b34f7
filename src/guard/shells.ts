import { resolve } from '../analysis/index.ts'
import { isReadOnly } from '../analysis/read-only.ts'
import {
  inSequence,
  isReadOnlyPowerShell,
  mangledInPowerShell,
  quotePowerShell,
  resolvePowerShell,
  WINDOWS_SHELL_MODELS,
} from '../powershell/index.ts'
import { type Dialect, parse } from '../syntax/parse.ts'
import { quote } from '../syntax/quote.ts'
import type { FrontEnd } from './front-end.ts'
import { mangledInBash } from './mangling/bash.ts'

/** For `resolve`, so that it follows `pwsh`, `powershell` and `cmd`. */
export const windowsShells = () => WINDOWS_SHELL_MODELS

const bourneShell = (dialect: Dialect): FrontEnd => ({
  title: dialect === 'bash' ? 'Bash' : dialect,
  parse: (source) => parse(source, { dialect, strict: true }),
  resolve: (source, options) => resolve(source, { ...options, dialect, windowsShells }),
  isReadOnly: (source) => isReadOnly(parse(source, { dialect })),
  mangledStrings: (source) => mangledInBash(source, dialect),
  // To zsh, `=git` is the path of git.
  quote: dialect === 'bash' ? quote : (text) => quote(text).replace(/^=/, '\\='),
  chain: (commands) => commands.join(' && '),
  assignmentsBefore({ name, start }, source) {
    const text = name.direct ? source.slice(start, name.end) : ''
    const [command] = parse(text, { dialect }).body
    const assignments = command?.kind === 'command' ? command.assignments : []
    return assignments.map((each) => ({ name: each.name, text: text.slice(each.start, each.end) }))
  },
})

const [bash, zsh] = [bourneShell('bash'), bourneShell('zsh')]

function powerShell(edition: 'core' | 'desktop'): FrontEnd {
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
  zsh: () => zsh,
  pwsh: () => powerShell('core'),
  powershell: () => powerShell('desktop'),
} satisfies Record<string, () => FrontEnd>

export type ShellName = keyof typeof frontEnds
