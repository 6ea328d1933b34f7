// A parameter in zsh. The steps follow the order of "Rules" in zshexpn(1).
import type { Parameter } from '../../syntax/nodes/index.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, NAME, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import type { Calculator } from './arithmetic.ts'
import { readElement } from './elements.ts'
import { type Content, editContent, mapContent, type ParameterUse } from './parameter-operators.ts'
import { contentOf, defaultOf, isDefaulting, isList, lengthOf } from './parameter.ts'
import { matches } from './pattern.ts'
import { fieldsOf, patternOf, type Segment, separatorsOf, textOf } from './segments.ts'
import { applyFlags, applyModifiers, type Flags, joinContent, readFlags } from './zsh-flags.ts'

/** What only zsh's patterns have: `(a|b)` and `<1-9>`. */
const ZSH_PATTERN = /(?<!\\)\(|<\d*-\d*>/

export function expandZshParameter(use: ParameterUse): Segment[] {
  const { shell, node, quoted } = use
  const flags = readFlags(node.flags)
  const content = evaluate(use, flags)
  const isPattern = flags.letters.includes('~') || shell.isOn('globsubst')
  const kind = quoted ? 'quoted' : shell.isOn('shwordsplit') ? 'expanded' : isPattern ? 'bare' : 'unsplit'
  if (typeof content !== 'object') return [{ kind, text: content ?? '' }]
  return content
    .flatMap(({ text, spread }): Segment[] => [
      { kind: 'boundary', text: separatorsOf(shell).slice(0, 1) },
      { kind: spread ? 'several' : kind, text: shell.budget.clip(text) },
    ])
    .slice(1)
}

function evaluate(use: ParameterUse, flags: Flags): Content {
  const { shell, node, quoted, segmentsOf } = use
  const subscript = node.index ? textOf(segmentsOf(node.index)) : undefined
  let name: Template | undefined = node.name === 'argv' ? '@' : node.name
  let content = node.subject ? subjectOf(use, node.subject) : valueOf(shell, name, flags)
  if (flags.letters.includes('P')) {
    name = typeof content === 'string' && NAME.test(content) ? content : undefined
    content = name ? valueOf(shell, name, flags) : ANYTHING
  }
  if (subscript !== undefined) {
    const variable = name && NAME.test(name) ? name : undefined
    // What is unknown may be an array, and under `ksharrays` the bare name has given only the first element.
    const mayBeArray = (each: string) => shell.variables.get(each).opaque || shell.variables.isArray(each)
    if (variable && typeof content === 'string' && mayBeArray(variable)) content = shell.variables.elements(variable)
    if (!isList(subscript)) {
      const isKey = variable && shell.variables.has(variable, 'A') && subscript[0] !== '('
      content = isKey ? readElement(shell, variable, subscript) : select(use, content, subscript)
    }
  }

  if (flags.letters.includes('+'))
    return content === undefined ? '0' : hasGap(joinContent(content, '')) ? ANYTHING : '1'
  const keepsList = !quoted || node.prefix || name === '@' || subscript === '@' || flags.letters.includes('@')
  if (!keepsList && typeof content === 'object')
    content = joinContent(content, flags.joiner ?? separatorsOf(shell).slice(0, 1))
  if (node.operator) content = operate(use, name ?? ANYTHING, content)
  return node.prefix ? lengthOf(content) : applyFlags(shell, content, flags, quoted)
}

/** A bare name is the whole of an array. */
function valueOf(shell: ShellState, name: string, { letters }: Flags): Content {
  if (name === '') return undefined
  if (!NAME.test(name) || !shell.readsWholeArray(name)) return contentOf(shell, { name, key: undefined })
  const elements = shell.variables.elements(name)
  if (!letters.includes('k') || !shell.variables.has(name, 'A')) return elements
  return elements.flatMap((element) => [{ ...element, text: element.key }, ...(letters.includes('v') ? [element] : [])])
}

function subjectOf(use: ParameterUse, part: Parameter['subject'] & {}): Content {
  const { shell, quoted, segmentsOf } = use
  if (part.kind !== 'parameter') {
    const segments = segmentsOf({ ...part, kind: 'word', text: '', parts: [part] }, quoted)
    return part.kind === 'substitution' && !quoted ? fieldsOf(shell, segments) : contentFrom(shell, segments)
  }
  shell.descend()
  const content = evaluate({ ...use, node: part }, readFlags(part.flags))
  shell.nesting--
  return content
}

function contentFrom(shell: ShellState, segments: readonly Segment[]): Content {
  const isPlural = ({ kind, text }: Segment) =>
    kind === 'boundary' || kind === 'several' || kind === 'expanded' || (kind === 'bare' && text.includes('*'))
  return segments.some(isPlural) ? fieldsOf(shell, segments) : textOf(segments)
}

/** The positions from 0 that `[2]` or `[2,-1]` spans, without the last. They are `NaN` where they are unknown. */
export function rangeOf(calculator: Calculator, subscript: Template, length: number) {
  const bounds = subscript[0] === '(' ? [] : subscript.split(',')
  const [first = NaN, last = first] = bounds.map((text) => calculator.evaluateText(text))
  const base = calculator.shell.isOn('ksharrays') ? 0 : 1
  const positionOf = (index: number) => (index < 0 ? length + index : index - base)
  return [Math.max(0, positionOf(first)), Math.max(0, positionOf(last) + 1)] as const
}

/** Elements of an array, or characters of a text. */
function select({ shell, calculator }: ParameterUse, content: Content = '', subscript: Template): Content {
  const isText = typeof content === 'string'
  if (isText && (hasGap(content) || !shell.budget.affordsItems(content.length))) return UNKNOWN_FIELDS
  const items: readonly ExpandedField[] = isText ? [...content].map((text) => ({ text, spread: false })) : content
  const [from, to] = rangeOf(calculator, subscript, items.length)
  const counted = subscript.includes('-') ? items : items.slice(0, to)
  const isRange = subscript.includes(',')
  if (Number.isNaN(from + to) || counted.some((item) => item.spread)) return isRange ? UNKNOWN_FIELDS : ANYTHING
  const selected = items.slice(from, to)
  return isText ? joinContent(selected, '') : isRange ? selected : selected[0]?.text
}

function operate(use: ParameterUse, name: string, content: Content): Content {
  const { shell, node, segmentsOf } = use
  if (isDefaulting(node)) {
    const key = node.index ? ANYTHING : undefined
    const segments = defaultOf(use, { name, key }, content)
    return segments ? contentFrom(shell, segments) : content
  }
  const written = node.operand?.text ?? ''
  const isSlice = node.operator === ':' && /^[\s\d$(-]/.test(written)
  if (isSlice || (node.operator !== ':' && !ZSH_PATTERN.test(written))) return editContent(use, content)

  const [first, second] = [node.operand, node.second].map((word) => segmentsOf(word))
  if (node.operator === ':' && /^[A-Za-z]/.test(written))
    return applyModifiers(shell, content, node.second ? `${textOf(first!)}:${textOf(second!)}` : textOf(first!))
  if (node.operator !== ':' || written[0] !== '#' || node.second || ZSH_PATTERN.test(written))
    return typeof content === 'object' ? UNKNOWN_FIELDS : mapContent(shell, content, () => ANYTHING)
  return filter(shell, content, patternOf(first!).slice(1), readFlags(node.flags).letters.includes('M'))
}

/** `${name:#pattern}` drops what matches, and with the flag `M` keeps only that. */
function filter(shell: ShellState, content: Content = '', pattern: Template, keepsMatches: boolean): Content {
  const fields = typeof content === 'string' ? [{ text: content, spread: false }] : content
  const kept = fields.flatMap((field) => {
    const answer = matches(field.text, pattern, shell.budget)
    if (answer === 'maybe') return UNKNOWN_FIELDS
    return (answer === 'yes') === keepsMatches ? [field] : []
  })
  return typeof content === 'string' ? joinContent(kept, '') : kept
}
