import { escapeGlob, withStars } from '../glob.ts'
import { FIELD_BREAK } from '../state/invocation-record.ts'
import type { ShellState } from '../state/shell-state.ts'
import { DEFAULT_SEPARATORS, type ExpandedField } from '../state/variables.ts'
import { ANYTHING, hasGap, hasKnownText, type Template, WILDCARD } from '../template.ts'

/** A stretch of an expanded word. Its kind says what may still happen to it. */
export interface Segment {
  readonly kind:
    | 'bare' // unquoted source text, in which globs are live
    | 'quoted'
    | 'expanded' // an unquoted expansion, which is also split
    | 'unsplit' // an unquoted parameter in zsh: one field, or none if it is empty
    | 'several' // an unknown number of quoted fields, as from "$@"
    | 'boundary' // between two elements of a list
  readonly text: Template
}

const GLOB_CHARACTER = /[*?[]/
/** A `[` that is never closed, as in the name of the `test` builtin, is no pattern. */
const GLOB = /[*?]|.\]/s

export const textOf = (segments: readonly Segment[]): Template => segments.reduce((text, next) => text + next.text, '')

export const patternOf = (segments: readonly Segment[], escape = escapeGlob): Template =>
  segments.map(({ kind, text }) => (kind === 'quoted' || kind === 'unsplit' ? escape(text) : text)).join('')

/** `$IFS`. An unknown one is taken to be the usual one. */
export function separatorsOf(shell: ShellState): string {
  const separators = shell.variables.text('IFS')
  return separators === undefined || hasGap(separators) ? DEFAULT_SEPARATORS : separators
}

/** Finds what ends a field: blanks, or one other separator with the blanks around it. It may capture that one. */
export function delimiterOf(separators: string, captures = true): RegExp {
  if (separators === DEFAULT_SEPARATORS) return /[ \t\n]+/g
  const blanks = `[${separators.replace(/[^ \t\n]/g, '')}]`
  const others = `[${separators.replace(/[ \t\n]/g, '').replace(/[\\\]^-]/g, '\\$&')}]`
  const other = captures ? `(${others})` : others
  return new RegExp(`${blanks}+${other}?${blanks}*|${other}${blanks}*`, 'g')
}

export function fieldsOf(shell: ShellState, segments: readonly Segment[]): ExpandedField[] {
  const fields: ExpandedField[] = []
  /** Absent between fields. An empty string is a field, as `""` is. */
  let current: Template | undefined
  let spread = false
  let mayVanish = false
  /** The field as a pattern, from its first unquoted glob character on. */
  let glob: Template | undefined

  function finish(): void {
    if (current !== undefined) {
      spread ||= mayVanish && current !== '' && !hasKnownText(current)
      fields.push(
        glob && GLOB.test(glob) ? { text: current, spread, glob: withStars(glob) } : { text: current, spread },
      )
    }
    current = glob = undefined
    spread = mayVanish = false
  }

  function addUnquoted(text: Template, globs: boolean): void {
    if (text === '') return
    const isPattern = globs && GLOB_CHARACTER.test(text) && !shell.isOn('noglob')
    if (isPattern || glob !== undefined) glob = (glob ?? escapeGlob(current ?? '')) + (globs ? text : escapeGlob(text))
    // Which files a `*` matches is unknown. A `?` or `[` is far more often meant as itself, and then matches none.
    current = (current ?? '') + (isPattern ? text.replace(/\*+/g, WILDCARD) : text)
    spread ||= hasGap(text) || (isPattern && text.includes('*'))
  }

  function addSplit(text: Template): void {
    if (text === '') return
    const separators = separatorsOf(shell)
    const globs = !shell.isZsh || shell.isOn('globsubst')
    const isDeferred = shell.unknowns.isDeferred(text)
    if (!isDeferred && separators === DEFAULT_SEPARATORS && !/[ \t\n]/.test(text)) return addUnquoted(text, globs)
    const delimiter = delimiterOf(separators)
    const withBreaks = (revealed: Template) => revealed.replace(delimiter, FIELD_BREAK)
    if (isDeferred) return addUnquoted(shell.unknowns.derive(text, withBreaks), globs)
    let from = 0
    for (const match of text.matchAll(delimiter)) {
      addUnquoted(text.slice(from, match.index), globs)
      if (match[1] ?? match[2]) current ??= ''
      finish()
      from = match.index + match[0].length
    }
    addUnquoted(text.slice(from), globs)
  }

  for (const { kind, text } of segments) {
    if (kind === 'boundary') finish()
    else if (kind === 'bare') addUnquoted(text, true)
    else if (kind === 'expanded') addSplit(shell.budget.affordsText(4 * text.length) ? text : ANYTHING)
    else if (kind !== 'unsplit' || text !== '') {
      mayVanish ||= kind === 'unsplit'
      current = (current ?? '') + text
      if (glob !== undefined) glob += escapeGlob(text)
      spread ||= kind === 'several'
    }
  }
  finish()
  return fields
}
