import type { ShellState } from '../state/shell-state.ts'
import { type Element, type ExpandedField, UNKNOWN_ELEMENTS } from '../state/variables.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'

/** A variable, or with a `key` one element of it. Absent when it is unset. */
export function readElement(shell: ShellState, name: string, key?: Template): Template | undefined {
  // Bash changes these itself, whatever was assigned to them.
  if (name === 'PWD') return shell.cwd
  if (name === '_') return shell.budget.clip(shell.log.lastArgument)
  if (name === 'SECONDS' || name === 'RANDOM') return ANYTHING
  if (key === undefined) return shell.variables.text(name)
  const elements = shell.variables.elements(name)
  if (hasGap(key)) return ANYTHING
  const index = positionOf(shell, name, elements, key)
  const text = index === undefined ? ANYTHING : elements[index]?.text
  return text && shell.budget.clip(text)
}

/** Sets a variable, or with a `key` one element of it. With no `text`, the element is removed. */
export function writeElement(shell: ShellState, name: string, key?: Template, text?: Template): void {
  const { variables } = shell
  if (key === undefined && !variables.isArray(name)) return variables.set(name, text ?? '')
  // What an inherited variable holds under other keys does not matter, since arrays cannot be inherited.
  const elements = variables.get(name).opaque ? [] : variables.elements(name)
  variables.set(name, withElement(shell, name, elements, key ?? '0', text))
}

export function withElement(
  shell: ShellState,
  name: string,
  elements: readonly Element[],
  key: Template,
  text: Template | undefined,
): readonly Element[] {
  const index = hasGap(key) ? undefined : positionOf(shell, name, elements, key)
  if (index === undefined) return [...UNKNOWN_ELEMENTS, ...(text === undefined ? [] : [{ key, text, spread: false }])]
  const added = text === undefined ? [] : [{ key: elements[index]?.key ?? key, text, spread: false }]
  if (index !== -1) return elements.toSpliced(index, 1, ...added)
  const later = shell.variables.has(name, 'A') ? -1 : elements.findIndex((element) => Number(element.key) > Number(key))
  return elements.toSpliced(later === -1 ? elements.length : later, 0, ...added)
}

/** The nth field, counting from 0. Past a spread one, positions are unknown. */
export function fieldAt(fields: readonly ExpandedField[], nth: number): Template | undefined {
  const spread = fields.findIndex((field) => field.spread)
  return spread !== -1 && spread <= nth ? ANYTHING : fields[nth]?.text
}

/** Where the element is in the list: -1 when there is none, and absent when that is unknown. */
function positionOf(shell: ShellState, name: string, elements: readonly Element[], key: string): number | undefined {
  const fromEnd = key.startsWith('-') && !shell.variables.has(name, 'A')
  const wanted = fromEnd ? String(Number(elements.at(-1)?.key) + 1 + Number(key)) : key
  const index = elements.findIndex((element) => element.key === wanted)
  const passed = index === -1 ? elements : fromEnd ? elements.slice(index) : elements.slice(0, index + 1)
  return passed.some((element) => element.spread) ? undefined : index
}
