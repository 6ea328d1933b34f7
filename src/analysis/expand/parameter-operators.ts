import type { Parameter, Word } from '../../syntax/nodes/index.ts'
import { quote } from '../../syntax/quote.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, fieldOf, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, hasGap, prefixOf, type Template } from '../template.ts'
import type { Calculator } from './arithmetic.ts'
import { decodeEscapes } from './escapes.ts'
import { matches, replacePattern, trimPattern } from './pattern.ts'
import { patternOf, type Segment, textOf } from './segments.ts'

/** A parameter that is being expanded, with the means to expand the words inside it. */
export interface ParameterUse {
  readonly shell: ShellState
  readonly node: Parameter
  readonly quoted: boolean
  readonly calculator: Calculator
  readonly segmentsOf: (word: Word | null, quoted?: boolean) => Segment[]
}

/** A list stands for `$@` or `${name[@]}`, and `undefined` for a parameter that is unset. */
export type Content = Template | readonly ExpandedField[] | undefined

export type Editor = (text: Template) => Template

export const upper: Editor = (text) => text.toUpperCase()
export const lower: Editor = (text) => text.toLowerCase()
const toggle: Editor = (text) => (text === upper(text) ? lower(text) : upper(text))

/** `${name@X}`, by its letter. */
const TRANSFORMATIONS: Readonly<Record<string, Editor>> = {
  U: upper,
  L: lower,
  u: (text) => text.replace(/^./su, upper),
  Q: (text) => (quote(text) === text ? `'${text}'` : quote(text)),
  E: (text) => decodeEscapes(text, 'format').text,
}

/** Edits a text, or each element of a list. */
export function mapContent({ unknowns }: ShellState, content: Content, editor: Editor): Content {
  if (typeof content !== 'object') return content === undefined ? '' : unknowns.derive(content, editor)
  return content.map((field) => ({ ...field, text: unknowns.derive(field.text, editor) }))
}

/** Applies an operator that trims, replaces, slices or changes case. */
export function editContent(use: ParameterUse, content: Content): Content {
  const { shell, node } = use
  if (node.operator !== ':' || typeof content !== 'object') return mapContent(shell, content, editorFor(use))
  const isPositional = node.name === '@' || node.name === '*'
  return sliceList(isPositional ? [fieldOf(shell.context.scriptName), ...content] : content, ...boundsOf(use))
}

function editorFor(use: ParameterUse): Editor {
  const { shell, node, segmentsOf } = use
  const operator = node.operator!
  const { budget } = shell
  if (operator === ':') return slicer(...boundsOf(use))
  const pattern = patternOf(segmentsOf(node.operand))
  if (operator === '@') return Object.hasOwn(TRANSFORMATIONS, pattern) ? TRANSFORMATIONS[pattern]! : () => ANYTHING
  if (operator[0] === '#' || operator[0] === '%') return (text) => trimPattern(text, operator, pattern, budget)
  if (operator[0] === '/') {
    const replacement = segmentsOf(node.second)
    return (text) =>
      replacePattern(text, operator, pattern, (match) => fillIn(replacement, shell.isZsh ? '&' : match), budget)
  }
  const change = operator[0] === '^' ? upper : operator[0] === ',' ? lower : toggle
  return (text) =>
    text.replace(operator.length === 1 ? /^./su : /./gsu, (letter) => {
      const applies = pattern === '' ? 'yes' : matches(letter, pattern, budget)
      return applies === 'yes' ? change(letter) : applies === 'no' ? letter : ANYTHING
    })
}

/** `${list[@]:offset:length}` */
function sliceList(fields: readonly ExpandedField[], offset: number, length: number): readonly ExpandedField[] {
  const start = offset < 0 ? fields.length + offset : offset
  const counted = offset < 0 ? fields.slice(start) : fields.slice(0, length === Infinity ? start : start + length)
  if (Number.isNaN(offset + length) || counted.some((field) => field.spread)) return UNKNOWN_FIELDS
  return start < 0 ? [] : fields.slice(start, start + length)
}

/** Since Bash 5.2, an unquoted `&` in a replacement stands for what was matched. */
const fillIn = (replacement: readonly Segment[], match: string): Template =>
  replacement.map(({ kind, text }) => (kind === 'quoted' ? text : text.replaceAll('&', () => match))).join('')

function boundsOf({
  node: { operand, second },
  calculator,
  segmentsOf,
}: ParameterUse): [offset: number, length: number] {
  const evaluate = (word: Word | null) => calculator.evaluateText(textOf(segmentsOf(word)))
  return [evaluate(operand), second ? evaluate(second) : Infinity]
}

function slicer(offset: number, length: number): Editor {
  return (text) => {
    if (Number.isNaN(offset + length)) return ANYTHING
    const known = [...prefixOf(text)]
    const start = offset < 0 ? known.length + offset : offset
    const slice = start < 0 ? '' : known.slice(start, length < 0 ? length : start + length).join('')
    if (!hasGap(text)) return slice
    if (offset < 0 || length < 0) return ANYTHING
    return start + length <= known.length ? slice : slice + ANYTHING
  }
}
