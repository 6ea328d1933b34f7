const WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs
const QUOTING = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs

/** Past this many levels of aliases, the command counts as unknown. */
export const MAX_ALIASES = 32

/** Git and gh split an alias themselves, with quotes and backslashes but no expansions. */
export function splitAlias(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTING,
      (_, escaped?: string, single?: string, double?: string) => escaped ?? single ?? double!.replace(/\\(.)/gs, '$1'),
    ),
  )
}
