import type { ArrayLiteral, Assignment, Word } from '../../syntax/nodes/index.ts'
import { numberText, operate } from '../expand/arithmetic.ts'
import { readElement, withElement, writeElement } from '../expand/elements.ts'
import { calculatorOf, expandFields, expandText } from '../expand/words.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Element, type ExpandedField, UNKNOWN_ELEMENTS } from '../state/variables.ts'
import type { Template } from '../template.ts'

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

function withMembers(
  shell: ShellState,
  name: string,
  old: readonly Element[],
  members: readonly Member[],
): readonly Element[] {
  let elements = [...old]
  let key = elements.at(-1)?.key ?? '-1'
  for (const { subscript, text, spread } of members) {
    const follows = subscript === undefined && key === (elements.at(-1)?.key ?? '-1')
    key = subscript === undefined ? String(Number(key) + 1) : calculatorOf(shell).keyOf(name, subscript)
    if (follows) elements.push({ key, text, spread })
    else if (shell.budget.affordsItems(elements.length)) elements = [...withElement(shell, name, elements, key, text)]
    else return UNKNOWN_ELEMENTS
  }
  return elements
}
