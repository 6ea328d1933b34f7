import type { Script, Statement } from '../syntax/nodes/index.ts'
import { parse } from '../syntax/parse.ts'

/**
 * Parses what the shell will read. It reads a file a line at a time, so whatever follows a plain `exit` or `exec` can be
 * anything: an archive, or Tcl or Perl in a script that starts its own interpreter.
 */
export function parseShellPart(text: string): { source: string; script: Script } {
  const script = parse(text)
  const firstError = script.errors[0]
  const last = firstError && script.body.find(leavesShell)
  if (!last || firstError.start < last.end) return { source: text, script }

  const source = text.slice(0, Math.max(last.end, ...heredocEnds(last)))
  return { source, script: parse(source) }
}

function leavesShell(statement: Statement): boolean {
  if (statement.kind !== 'command') return false
  const [name, argument] = statement.words.map(({ text }) => text)
  return (
    name === 'exit' ||
    (name === 'exec' && argument !== undefined) ||
    (name === 'eval' && /^['"]exec\s/.test(argument ?? ''))
  )
}

const heredocEnds = (statement: Statement): number[] =>
  statement.kind === 'command' ? statement.redirects.flatMap(({ heredoc }) => heredoc?.end ?? []) : []
