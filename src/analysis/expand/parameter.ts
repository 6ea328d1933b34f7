import type { Parameter } from '../../syntax/nodes/index.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, fieldOf, NAME, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, hasGap, hasKnownText, type Template } from '../template.ts'
import type { Calculator } from './arithmetic.ts'
import { fieldAt, readElement, writeElement } from './elements.ts'
import { type Content, editContent, type ParameterUse } from './parameter-operators.ts'
import { type Segment, separatorsOf, textOf } from './segments.ts'

interface Reference {
  readonly name: string
  /** `@` or `*` for the whole array. */
  readonly key: Template | undefined
}

const SUBSCRIPTED = /^(\w+|[@*#?])(?:\[(.*)\])?$/s

/** `$name`, which is nearly every parameter and needs none of the rest. */
export const isPlainVariable = ({ name, index, operator, prefix, flags }: Parameter): boolean =>
  !index && !operator && !prefix && !flags && name >= 'A' // Digits and special parameters sort before the letters.

export function expandParameter(use: ParameterUse): Segment[] {
  const { shell, node, quoted, calculator, segmentsOf } = use
  const { operator, prefix } = node
  const subscript = node.index ? textOf(segmentsOf(node.index)) : undefined
  const written = referenceTo(node.name, subscript, calculator)
  const listsKeys = prefix === '!' && isList(written.key)
  const listsNames = prefix === '!' && (operator === '*' || (operator === '@' && !node.operand))
  const reference = prefix === '!' && !listsKeys ? follow(shell, written, calculator) : written
  let content = listsNames ? UNKNOWN_FIELDS : listsKeys ? keysOf(shell, node.name) : contentOf(shell, reference)
  const kind = quoted ? 'quoted' : 'expanded'

  if (prefix === '#') content = lengthOf(content)
  else if (isDefaulting(node)) {
    const segments = defaultOf(use, reference, content)
    if (segments) return [{ kind, text: '' }, ...segments.map(asExpansion)]
  } else if (operator && !listsNames) content = editContent(use, content)

  if (typeof content !== 'object') return [{ kind, text: content ?? '' }]
  return listSegments(use, content, reference.name === '*' || reference.key === '*')
}

export const isDefaulting = ({ operator }: Parameter): boolean => operator !== null && /^:?[-=+?]$/.test(operator)

/** What `${x:-y}` or one of its relatives gives in place of the content, if anything. */
export function defaultOf(use: ParameterUse, reference: Reference, content: Content): Segment[] | undefined {
  const { shell, node, quoted, segmentsOf } = use
  const action = node.operator!.at(-1)
  const present = isPresent(use, reference, content)
  if (present !== (action === '+')) return present || typeof content === 'object' ? undefined : []
  const segments = segmentsOf(node.operand, quoted)
  if (action === '-' || action === '+') return segments
  const text = action === '?' ? ANYTHING : textOf(segments)
  if (action === '=') writeElement(shell, reference.name, reference.key, text)
  return [{ kind: quoted ? 'quoted' : 'bare', text }]
}

export const isList = (text: Template | undefined): boolean => text === '@' || text === '*'

/** The text of an unquoted `${x:-a b}` is split, as the value of `x` would be. */
const asExpansion = (segment: Segment): Segment =>
  segment.kind === 'bare' ? { ...segment, kind: 'expanded' } : segment

function referenceTo(name: string, subscript: Template | undefined, calculator: Calculator): Reference {
  return { name, key: subscript === undefined || isList(subscript) ? subscript : calculator.keyOf(name, subscript) }
}

/** `${!name}` */
function follow(shell: ShellState, reference: Reference, calculator: Calculator): Reference {
  const target = contentOf(shell, reference)
  const [, name = ANYTHING, subscript] = (typeof target === 'string' && SUBSCRIPTED.exec(target)) || []
  return referenceTo(name, subscript, calculator)
}

export function contentOf(shell: ShellState, { name, key }: Reference): Content {
  if (NAME.test(name)) return isList(key) ? shell.variables.elements(name) : readElement(shell, name, key)
  if (isList(name)) return shell.parameters
  if (name === '#') return lengthOf(shell.parameters)

  if (name === '0') return shell.context.scriptName
  // `$$` is often part of a file's name, so it has to equal itself.
  if (name === '$') return shell.variables.text(name)
  if (!/^\d+$/.test(name)) return ANYTHING
  const text = fieldAt(shell.parameters, Number(name) - 1)
  return text && shell.budget.clip(text)
}

function keysOf(shell: ShellState, name: string): readonly ExpandedField[] {
  const elements = shell.variables.elements(name)
  return elements.some(({ spread }) => spread) ? UNKNOWN_FIELDS : elements.map(({ key }) => fieldOf(key))
}

export function lengthOf(content: Content = ''): Template {
  if (typeof content === 'string') return hasGap(content) ? ANYTHING : String([...content].length)
  return content.some((field) => field.spread) ? ANYTHING : String(content.length)
}

/** Whether the parameter counts as set for `${x:-y}` and its relatives. When that is unknown, both are tried. */
function isPresent({ shell, node: { operator, operand } }: ParameterUse, { name }: Reference, content: Content) {
  if (content === undefined || (typeof content === 'object' && content.length === 0)) return false
  const text = typeof content === 'string' ? content : content.map((field) => field.text).join(' ')
  if (!hasGap(text)) return text !== '' || !operator!.startsWith(':')
  if (hasKnownText(text)) return true
  if (!operator!.startsWith(':') && NAME.test(name) && !shell.variables.get(name).opaque) return true
  // `${x:-}` and `${x:?}` only guard against an unset variable, and suggest no other value.
  if (!operand || (operator!.endsWith('?') && operand.parts.length === 0)) return true
  return shell.paths.choose(2) !== 1
}

function listSegments({ shell, quoted }: ParameterUse, fields: readonly ExpandedField[], joined: boolean): Segment[] {
  const separator = joined ? separatorsOf(shell).slice(0, 1) : ' '
  const segments = fields.flatMap(({ text, spread }): Segment[] => [
    { kind: joined && quoted ? 'quoted' : 'boundary', text: separator },
    { kind: !quoted ? 'expanded' : spread && !joined ? 'several' : 'quoted', text: shell.budget.clip(text) },
  ])
  // An empty "$@" leaves no field behind, but an empty "$*" does.
  return joined && quoted && fields.length === 0 ? [{ kind: 'quoted', text: '' }] : segments.slice(1)
}
