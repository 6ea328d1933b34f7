import type { Command } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import type { Snippet } from '../rule.ts'

/**
 * Parses what the shell will read. It reads a file a line at a time, so whatever follows a plain `exit` or `exec` can be
 * anything: an archive, or Tcl or Perl in a script that starts its own interpreter.
 */
export function wholeScript(text: string): Snippet {
  const script = parse(text)
  const snippet = { source: text, script, expressions: [], fileOffset: (offset: number) => offset }
  const firstError = script.errors[0]
  const last = firstError && script.body.filter((statement) => statement.kind === 'command').find(leavesShell)
  if (!last || firstError.start < last.end) return snippet

  const source = text.slice(0, Math.max(last.end, ...last.redirects.map(({ heredoc }) => heredoc?.end ?? 0)))
  return { ...snippet, source, script: parse(source) }
}

function leavesShell({ words }: Command): boolean {
  const [name, argument] = words.map(({ text }) => text)
  if (name === 'eval') return /^['"]exec\s/.test(argument ?? '')
  return name === 'exit' || (name === 'exec' && argument !== undefined)
}
