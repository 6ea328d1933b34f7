import type { Edition } from './run/session.ts'

/** Words that reach a program as they are. PowerShell would split `-a.b` and `-a:b`, and read `@a` as a splat. */
const INERT = /^(?:-[a-z]\w*|(?:--|[\w+=/]|\.(?=[\w/]|$))[\w@%+=:./-]*)$/i

/** Writes `text` as one argument of a program. */
export function quotePowerShell(text: string, edition: Edition = 'core'): string {
  if (INERT.test(text) && text !== '--%') return text
  // 5.1 puts the text on the command line as it is, so the program would take its quotes for quoting.
  const passed = edition === 'core' ? text : text === '' ? '""' : text.replace(/(?<!\\)(\\*)"/g, '$1$1\\"')
  return `'${passed.replace(/['\u2018-\u201B]/g, '$&$&')}'`
}

/** Runs each command only if those before it worked. 5.1 has no `&&`. */
export const inSequence = (commands: readonly string[]): string =>
  commands.reduceRight((later, command) => `${command}; if ($?) { ${later} }`)
