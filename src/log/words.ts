import type { Span } from '../text/span.ts'

export interface Offence extends Span {
  /** The program and its subcommand, such as `git push`. */
  readonly subject?: string | undefined
}

/** An option's name without its value, or a refspec that forces or deletes. */
const TELLING_WORD = /^(?:--[a-z][a-z-]{1,30}(?==|$)|-[a-zA-Z]{1,4}$|[+:][\w./:-]{1,80}$)/
const FREE_TEXT = /['"`$\\<#\n]/
const MAX_WORDS = 8

/**
 * What may be stored about a finding. Messages, values, assignments and URLs can all hold a secret, so this keeps
 * the few shapes that cannot, rather than removing those that might.
 */
export function offendingWords(command: string, { subject, start, end }: Offence): string {
  const [unquoted = ''] = command.slice(start, end).split(FREE_TEXT, 1)
  const telling = unquoted.split(/\s+/).flatMap((word) => TELLING_WORD.exec(word)?.[0] ?? [])
  return [subject, ...telling.slice(0, MAX_WORDS)].join(' ').trim()
}
