import type { Parameter, Word } from '../../syntax/nodes/index.ts'
import { quote } from '../../syntax/quote.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, hasGap, prefixOf, type Template } from '../template.ts'
import { decodeEscapes } from './escapes.ts'
import type { Operands } from './parameter.ts'
import { matches, replacePattern, trimPattern } from './pattern.ts'
import { patternOf, type Segment, textOf } from './segments.ts'

type Editor = (text: Template) => Template

const upper: Editor = (text) => text.toUpperCase()
const lower: Editor = (text) => text.toLowerCase()
const toggle: Editor = (text) => (text === upper(text) ? lower(text) : upper(text))

/** `${name@X}`, by its letter. */
const TRANSFORMATIONS: Readonly<Record<string, Editor>> = {
  U: upper,
  L: lower,
  u: (text) => text.replace(/^./su, upper),
  Q: (text) => (quote(text) === text ? `'${text}'` : quote(text)),
  E: (text) => decodeEscapes(text, 'format').text,
}

/** What an operator that trims, replaces, slices or changes case does to a value. */
export function editorFor(shell: ShellState, node: Parameter, operands: Operands): Editor {
  const operator = node.operator!
  const { budget } = shell
  if (operator === ':') return slicer(...boundsOf(node, operands))
  const pattern = patternOf(operands.segmentsOf(node.operand, false))
  if (operator === '@') return Object.hasOwn(TRANSFORMATIONS, pattern) ? TRANSFORMATIONS[pattern]! : () => ANYTHING
  if (operator[0] === '#' || operator[0] === '%') return (text) => trimPattern(text, operator, pattern, budget)
  if (operator[0] === '/') {
    const replacement = operands.segmentsOf(node.second, false)
    return (text) => replacePattern(text, operator, pattern, (match) => fillIn(replacement, match), budget)
  }
  const change = operator[0] === '^' ? upper : operator[0] === ',' ? lower : toggle
  return (text) =>
    text.replace(operator.length === 1 ? /^./su : /./gsu, (letter) => {
      const applies = pattern === '' ? 'yes' : matches(letter, pattern, budget)
      return applies === 'yes' ? change(letter) : applies === 'no' ? letter : ANYTHING
    })
}

/** `${list[@]:offset:length}` */
export function sliceList(
  fields: readonly ExpandedField[],
  node: Parameter,
  operands: Operands,
): readonly ExpandedField[] {
  const [offset, length] = boundsOf(node, operands)
  const start = offset < 0 ? fields.length + offset : offset
  const counted = offset < 0 ? fields.slice(start) : fields.slice(0, length === Infinity ? start : start + length)
  if (Number.isNaN(offset + length) || counted.some((field) => field.spread)) return UNKNOWN_FIELDS
  return start < 0 ? [] : fields.slice(start, start + length)
}

/** Since Bash 5.2, an unquoted `&` in a replacement stands for what was matched. */
const fillIn = (replacement: readonly Segment[], match: string): Template =>
  replacement.map(({ kind, text }) => (kind === 'quoted' ? text : text.replaceAll('&', () => match))).join('')

function boundsOf({ operand, second }: Parameter, operands: Operands): [offset: number, length: number] {
  const evaluate = (word: Word | null) => operands.calculator.evaluateText(textOf(operands.segmentsOf(word, false)))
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
