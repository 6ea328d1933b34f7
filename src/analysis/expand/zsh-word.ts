// What zsh adds to the expansion of a word, apart from its parameters.
import type { WordPart } from '../../syntax/nodes/index.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING } from '../template.ts'
import { expandBraces } from './braces.ts'
import { PROGRAM_PATH } from './inert.ts'
import { fieldsOf, type Segment, textOf } from './segments.ts'

/** Glob qualifiers that only pick among the matches, or sort them. */
const SELECTING_QUALIFIERS = /^(?:#q)?[^|~:e+P]*$/
const ALTERNATIVES = /^[^()|]*\|[^()]*$/
/** A word is rewritten once for each group or `${^list}` in it, by recursion. */
const MAX_PARTS = 32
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
  parts: readonly WordPart[],
  expand: (parts: readonly WordPart[]) => Segment[],
): readonly ExpandedField[] {
  const simpler = withoutGroup(parts)
  if (simpler && shell.budget.affordsItems(simpler.length * parts.length) && parts.length <= MAX_PARTS)
    return simpler.flatMap((each) => zshFields(shell, each, expand))

  // `x${^list}y` gives a word for each element.
  const at = parts.findIndex((part) => part.kind === 'parameter' && part.flags?.endsWith('^'))
  if (at !== -1) {
    const elements = fieldsOf(shell, expand([parts[at]!]))
    if (!shell.budget.affordsItems(elements.length * parts.length) || parts.length > MAX_PARTS) return UNKNOWN_FIELDS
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

/** Simpler patterns that together match all that the word does, if it has a group such as `(a|b)` or qualifiers. */
function withoutGroup(parts: readonly WordPart[]): (readonly WordPart[])[] | undefined {
  const at = parts.findIndex((part) => part.kind === 'extglob')
  const group = parts[at]
  const [inside, ...rest] = group?.kind === 'extglob' ? group.parts : []
  if (inside?.kind !== 'text' || rest.length > 0) return undefined
  if (ALTERNATIVES.test(inside.value))
    return inside.value.split('|').map((value) => parts.with(at, { ...inside, value }))
  if (at === 0 || at < parts.length - 1 || !SELECTING_QUALIFIERS.test(inside.value)) return undefined
  const pattern = parts.slice(0, -1)
  // With `D`, a name's first `*` matches a dot too.
  const last = pattern.at(-1)!
  if (!inside.value.includes('D') || last.kind !== 'text' || last.value !== '*') return [pattern]
  return [pattern, pattern.with(-1, { ...last, value: '.[^.]*' })]
}

/** With `extendedglob`, `^dist` matches at most what `*` does, and `*.c~main.c` what `*.c` does. */
function withoutExclusions(segment: Segment): Segment {
  if (segment.kind !== 'bare') return segment
  const text = segment.text.replace(/\^[^/]+/g, '*')
  const included = text.split('~', 1)[0]!
  return { kind: 'bare', text: /[*?\]]/.test(included) ? included : text }
}
