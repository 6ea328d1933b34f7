// What zsh adds to the expansion of a word, apart from its parameters.
import type { WordPart } from '../../syntax/nodes/index.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING } from '../template.ts'
import { expandBraces } from './braces.ts'
import { PROGRAM_PATH } from './inert.ts'
import { fieldsOf, type Segment, textOf } from './segments.ts'

/** Glob qualifiers that only pick among the matches, or sort them. */
const NARROWING_QUALIFIERS = /^(?:#q)?[^|~D:e+P]*$/
const NUMBER_RANGE = /^<\d*-\d*>$/
const SEQUENCE = /^\{-?\d+\.\.-?\d+\}$/

/** Unquoted text, which may be `=program` or the pattern `<1-9>`. */
export function zshText(text: string, isWholeWord: boolean): Segment {
  if (isWholeWord && PROGRAM_PATH.test(text)) return { kind: 'quoted', text: `/${ANYTHING}/${text.slice(1)}` }
  return { kind: 'bare', text: NUMBER_RANGE.test(text) ? ANYTHING : text }
}

/** The fields of one of the words that brace expansion has given. */
export function zshFields(
  shell: ShellState,
  written: readonly WordPart[],
  expand: (parts: readonly WordPart[]) => Segment[],
): readonly ExpandedField[] {
  const parts = withoutQualifiers(written)

  // `x${^list}y` gives a word for each element.
  const at = parts.findIndex((part) => part.kind === 'parameter' && part.flags?.endsWith('^'))
  if (at !== -1) {
    const elements = fieldsOf(shell, expand([parts[at]!]))
    if (!shell.budget.affordsItems(elements.length * parts.length)) return UNKNOWN_FIELDS
    return elements.flatMap(({ text, spread }) => {
      const fields = zshFields(shell, parts.with(at, { ...parts[at]!, kind: 'single-quoted', value: text }), expand)
      return spread ? fields.map((field) => ({ ...field, spread })) : fields
    })
  }

  const segments = expand(parts)
  if (shell.isOn('extendedglob')) return fieldsOf(shell, segments.map(withoutExclusions))
  // Braces are expanded after parameters, so `{1..$n}` counts.
  if (segments[0]?.kind !== 'bare' || !SEQUENCE.test(textOf(segments))) return fieldsOf(shell, segments)
  const numbers = expandBraces([{ ...parts[0]!, kind: 'text', value: textOf(segments) }], shell.budget)
  return numbers?.flatMap((number) => fieldsOf(shell, expand(number))) ?? UNKNOWN_FIELDS
}

/** `*.txt(N.)` matches at most what `*.txt` does. */
function withoutQualifiers(parts: readonly WordPart[]): readonly WordPart[] {
  const last = parts.at(-1)
  const [first, ...rest] = last?.kind === 'extglob' && parts.length > 1 ? last.parts : []
  const narrows = first?.kind === 'text' && rest.length === 0 && NARROWING_QUALIFIERS.test(first.value)
  return narrows ? parts.slice(0, -1) : parts
}

/** With `extendedglob`, `^dist` matches at most what `*` does, and `*.c~main.c` what `*.c` does. */
function withoutExclusions(segment: Segment): Segment {
  if (segment.kind !== 'bare') return segment
  return { kind: 'bare', text: segment.text.replace(/\^[^/]+/g, '*').replace(/(?<=[*?\]].*)~.*/, '') }
}
