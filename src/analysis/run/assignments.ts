import type { ArrayLiteral, Assignment, Word } from '../../syntax/nodes/index.ts'
import { LIMITS } from '../budget.ts'
import { numberText, operate } from '../expand/arithmetic.ts'
import { readElement, withElement, writeElement } from '../expand/elements.ts'
import { calculatorOf, expandFields, expandText } from '../expand/words.ts'
import { rangeOf } from '../expand/zsh-parameter.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Element, elementsFrom, type ExpandedField, UNKNOWN_ELEMENTS } from '../state/variables.ts'
import { ANYTHING, type Template } from '../template.ts'

/** One member of `(a [key]=b)`, expanded. */
export interface Member extends ExpandedField {
  readonly subscript?: Template
}

export interface AssignmentTarget {
  readonly name: string
  readonly subscript?: Template | undefined
  readonly appends?: boolean
}

const TARGET = /^([A-Za-z_]\w*)(?:\[(.*?)\])?(?:(\+?)=(.*))?$/s

/** Reads `name[subscript]+=value`, as given to `declare`, `unset` or `printf -v`. */
export function parseAssignment(
  text: Template,
): (AssignmentTarget & { readonly value: Template | undefined }) | undefined {
  const [, name, subscript, plus, value] = TARGET.exec(text) ?? []
  return name === undefined ? undefined : { name, subscript, appends: plus === '+', value }
}

export function runAssignment(shell: ShellState, { name, index, operator, value }: Assignment): void {
  const content = value?.kind === 'array' ? expandArray(shell, value) : expandOptional(shell, value)
  assign(shell, { name, subscript: index ? expandText(shell, index) : undefined, appends: operator === '+=' }, content)
}

export function expandArray(shell: ShellState, { elements }: ArrayLiteral): Member[] {
  return elements.flatMap((element): readonly Member[] =>
    element.kind === 'word'
      ? expandFields(shell, element)
      : [{ subscript: expandText(shell, element.index), text: expandOptional(shell, element.value), spread: false }],
  )
}

export function assign(shell: ShellState, target: AssignmentTarget, content: Template | readonly Member[]): void {
  const { variables } = shell
  const { name, subscript, appends } = target
  if (shell.isZsh && assignInZsh(shell, target, content)) return
  if (typeof content !== 'string') {
    if (!appends) return variables.set(name, withMembers(shell, name, [], content))
    return variables.updateElements(name, (elements) => withMembers(shell, name, elements, content))
  }
  const calculator = calculatorOf(shell)
  const key = subscript === undefined ? undefined : calculator.keyOf(name, subscript)
  const old = appends ? (readElement(shell, name, key) ?? '') : ''
  let text = old + content
  const attributes = variables.attributesOf(name)
  if (attributes.includes('i'))
    text = numberText(operate('+', calculator.evaluateText(old), calculator.evaluateText(content)))
  else if (attributes.includes('l')) text = text.toLowerCase()
  else if (attributes.includes('u')) text = text.toUpperCase()
  writeElement(shell, name, key, text)
  if (shell.isOn('allexport')) variables.changeAttributes(name, 'x')
}

/** Makes an assignment that means something else in zsh, and tells whether this is one. */
function assignInZsh(
  shell: ShellState,
  { name, subscript, appends }: AssignmentTarget,
  content: Template | readonly Member[],
): boolean {
  const { variables } = shell
  const members = typeof content === 'string' ? [{ text: content, spread: false }] : content
  if (subscript === undefined) {
    // A text replaces the whole of an array, or is one more element.
    if (typeof content !== 'string' || !variables.isArray(name) || shell.isOn('ksharrays')) return false
    if (appends) assign(shell, { name, appends }, members)
    else variables.set(name, content)
    return true
  }
  if (variables.has(name, 'A') || (appends && typeof content === 'string')) return false
  // `a[2]=(b c)` and `a[2,3]=()` splice.
  const { value = [] } = variables.get(name)
  const [from, to] = rangeOf(calculatorOf(shell), subscript, value.length)
  if (typeof value === 'string' || !(from <= LIMITS.words) || Number.isNaN(to) || value.some(({ spread }) => spread)) {
    variables.forget(name)
    return true
  }
  shell.budget.spendOnItems(from + value.length)
  const before = Array.from({ length: appends ? to : from }, (_, nth) => value[nth] ?? { text: '', spread: false })
  variables.set(name, elementsFrom([...before, ...members, ...value.slice(to)]))
  return true
}

/** Exports the assignments of `A=1 command`, and returns what undoes them. */
export function exportAssignments(shell: ShellState, assignments: readonly Assignment[]): (() => void) | undefined {
  if (assignments.length === 0) return undefined
  const restorers = assignments.map((assignment) => {
    const restore = shell.variables.save(assignment.name)
    runAssignment(shell, assignment)
    shell.variables.changeAttributes(assignment.name, 'x')
    return restore
  })
  return () => restorers.reverse().forEach((restore) => restore())
}

const expandOptional = (shell: ShellState, word: Word | null): Template => (word ? expandText(shell, word) : '')

/** An associative array also takes `(key value key value)`. */
function inPairs(members: readonly Member[]): readonly Member[] {
  if (members[0]?.subscript !== undefined) return members
  if (members.some(({ spread }) => spread)) return [{ subscript: ANYTHING, text: ANYTHING, spread: true }]
  return members.flatMap(({ text }, nth) =>
    nth % 2 === 0 ? [{ subscript: text, text: members[nth + 1]?.text ?? '', spread: false }] : [],
  )
}

function withMembers(
  shell: ShellState,
  name: string,
  old: readonly Element[],
  members: readonly Member[],
): readonly Element[] {
  let elements = [...old]
  let key = elements.at(-1)?.key ?? '-1'
  for (const { subscript, text, spread } of shell.variables.has(name, 'A') ? inPairs(members) : members) {
    const follows = subscript === undefined && key === (elements.at(-1)?.key ?? '-1')
    key = subscript === undefined ? String(Number(key) + 1) : calculatorOf(shell).keyOf(name, subscript)
    if (follows) elements.push({ key, text, spread })
    else if (shell.budget.affordsItems(elements.length)) elements = [...withElement(shell, name, elements, key, text)]
    else return UNKNOWN_ELEMENTS
  }
  return elements
}
