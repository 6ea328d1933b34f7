import type { ShellState } from '../../analysis/state/shell-state.ts'
import type { Template } from '../../analysis/template.ts'
import { readEnvironment } from '../run/variables.ts'

/** One command of a line for cmd.exe, with its quotes still in it and its carets applied. */
export interface CmdCommand {
  /** What joins it to the command before it. */
  readonly operator: '&' | '&&' | '||' | '|'
  text: Template
  readonly redirects: { readonly descriptor: number; readonly appends: boolean; readonly target: Template }[]
}

const TOKENS = /"[^"\n]*"?|\^[^]?|&&|\|\||\d?>&\d|(?:(?<!\S)\d)?(?:>>?|<)[ \t]*(?:"[^"\n]*"?|[^\s&|<>()"]+)*|[^]/g
const REDIRECT = /^(\d?)(>>?|<)[ \t]*(.*)/s

/** cmd fills in `%NAME%` before it parses the line, and leaves it as it is if there is no such variable. */
export const expandPercents = (shell: ShellState, line: Template): Template =>
  line.replace(/%([a-z_][\w()]{0,63})%/gi, (whole, name: string) =>
    name.toLowerCase() === 'cd' ? shell.cwd : (readEnvironment(shell, name) ?? whole),
  )

/** The commands of a line. Parentheses only group, so they are left out. */
export function parseCmdLine(line: Template): CmdCommand[] {
  const begin = (operator: CmdCommand['operator']): CmdCommand => ({ operator, text: '', redirects: [] })
  const commands = [begin('&')]
  let openGroups = 0
  /** The last few characters of the present command, since looking at all of it each time would be slow. */
  let tail = ''
  let head = ''
  for (const [token] of line.matchAll(TOKENS)) {
    const command = commands.at(-1)!
    const redirect = token[0] === '"' ? null : REDIRECT.exec(token)
    const opens = token === '(' && (head === '' || (/^@?(?:if|else|for)\b/i.test(head) && !/\bin\s*$/i.test(tail)))
    const closes = token === ')' && openGroups > 0
    if (opens || closes || /^(?:&&?|\|\|?|\n)$/.test(token)) {
      openGroups += Number(opens) - Number(closes)
      if (opens && head === '') continue
      commands.push(begin(/[&|]/.test(token) ? (token as CmdCommand['operator']) : '&'))
      head = tail = ''
    } else if (redirect) {
      const [, digit, operator, target = ''] = redirect
      if (operator === '<' || target[0] === '&') continue
      const descriptor = Number(digit || 1)
      command.redirects.push({ descriptor, appends: operator === '>>', target: target.replaceAll('"', '') })
    } else {
      const text = token[0] === '^' ? token.slice(1) : token
      command.text += text
      if (head.length < 8) head = (head + text).trimStart()
      tail = (tail + text).slice(-8)
    }
  }
  return commands.filter(({ text, redirects }) => text.trim() !== '' || redirects.length > 0)
}
