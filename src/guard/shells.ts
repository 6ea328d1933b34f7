import { resolve } from '../analysis/index.ts'
import { parse } from '../syntax/parse.ts'
import { quote } from '../syntax/quote.ts'
import type { FrontEnd } from './front-end.ts'

const bash: FrontEnd = {
  title: 'Bash',
  parse,
  resolve,
  quote,
  chain: (commands) => commands.join(' && '),
  assignmentsBefore({ name, start }, source) {
    const text = name.direct ? source.slice(start, name.end) : ''
    const [command] = parse(text).body
    const assignments = command?.kind === 'command' ? command.assignments : []
    return assignments.map((each) => ({ name: each.name, text: text.slice(each.start, each.end) }))
  },
}

/** PowerShell is not parsed, so all of its text counts as unreadable. */
const pwsh: FrontEnd = {
  title: 'PowerShell',
  resolve: (text) => ({ invocations: [], unreadable: [{ text, start: 0, end: text.length }], exceeded: undefined }),
  quote,
  chain: bash.chain,
}

/** Each is a function, so that a shell other than Bash can be loaded at its first use. */
export const frontEnds = {
  bash: () => bash,
  pwsh: () => pwsh,
} satisfies Record<string, () => FrontEnd>

export type ShellName = keyof typeof frontEnds
