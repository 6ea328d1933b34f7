/** How a file spells a string: the source of one character, and a run of source that stands for blanks or nothing. */
export interface Spelling {
  readonly character: RegExp
  readonly blanks: RegExp
}

export const VERBATIM: Spelling = { character: /[^]/y, blanks: /[ \t\n]*/y }
export const SINGLE_QUOTED: Spelling = { ...VERBATIM, character: /''|[^]/y }
/** YAML's double-quoted strings, which include JSON's. */
export const DOUBLE_QUOTED: Spelling = {
  character: /\\(?:x.{2}|u.{4}|U.{8}|.)|[^]/y,
  blanks: /(?:[ \t\n]|\\[nt \t\n]|\\(?:x|u00|U000000)(?:20|09|0[aA]))*/y,
}

/**
 * Maps offsets in a decoded string to offsets in `file`, where its spelling begins at `start`. Indentation and folding
 * change only blanks, so the other characters are matched up in order. That is done on first use: most code is clean.
 */
export function offsetMap(value: string, file: string, start: number, spelling: Spelling): (offset: number) => number {
  let offsets: number[] | undefined
  return (offset) => (offsets ??= align(value, file, start, spelling))[offset]!
}

function align(value: string, file: string, start: number, { character, blanks }: Spelling): number[] {
  const offsets: number[] = []
  let at = start
  const match = (pattern: RegExp): string => {
    pattern.lastIndex = at
    return pattern.exec(file)?.[0] ?? ''
  }

  while (offsets.length < value.length) {
    if (' \t\n'.includes(value[offsets.length]!)) {
      offsets.push(at)
      continue
    }
    at += match(blanks).length
    const spelled = match(character)
    const isSurrogatePair = spelled.startsWith('\\U') && value.codePointAt(offsets.length)! > 0xffff
    offsets.push(...(isSurrogatePair ? [at, at] : [at]))
    at += spelled.length
  }
  return [...offsets, at]
}
