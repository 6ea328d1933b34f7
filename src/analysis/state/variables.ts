import type { Dialect } from '../../syntax/parse.ts'
import { LIMITS } from '../budget.ts'
import type { ResolveOptions } from '../resolution.ts'
import { ANYTHING, shapeOf, type Template } from '../template.ts'
import { type Cell, type CellKind, CellTable } from './cell.ts'
import type { PathExplorer } from './path-explorer.ts'
import type { StateLog } from './state-log.ts'
import type { Unknowns } from './unknowns.ts'

/** One word after expansion. A spread one may really be several, or none. */
export interface ExpandedField {
  readonly text: Template
  readonly spread: boolean
  /** The pattern, if the word has unquoted glob characters. */
  readonly glob?: Template
}

export interface Element extends ExpandedField {
  readonly key: string
}

export interface Binding {
  /** Absent when the variable is unset. */
  readonly value: Template | readonly Element[] | undefined
  /** Nothing is known of it, not even whether it is set or is an array. */
  readonly opaque: boolean
  /** The letters of `declare`, such as `x` for exported and `A` for associative. */
  readonly attributes: string
  /** The process that last set it. */
  readonly owner: number
  /** The value without the numbers of its gaps, once a join has needed it. */
  shape: string | undefined
}

/** A shell or program. A child has a greater `id` than its parent. */
export interface Process {
  readonly id: number
  /** Exports of processes before this one do not reach it, because of `env -i`. */
  readonly inheritsFrom: number
  readonly dialect: Dialect
  /** The options of `set` and `shopt`, which a child does not inherit. Absent until one is set. */
  settings?: CellTable<boolean> | undefined
}

export const UNKNOWN_FIELDS: readonly ExpandedField[] = [{ text: ANYTHING, spread: true }]
export const UNKNOWN_ELEMENTS: readonly Element[] = [{ key: '0', text: ANYTHING, spread: true }]
const UNSET: Binding = { value: undefined, opaque: false, attributes: '', owner: 0, shape: undefined }
export const DEFAULT_SEPARATORS = ' \t\n'
export const NAME = /^[A-Za-z_]\w*$/

const MAX_REFERENCES = 8
const MAX_COMPARED_LENGTH = 16

/**
 * Values that differ only in their unknowns are not worth keeping apart: each further alternative multiplies the runs
 * of every command that uses the variable.
 */
function shapeOfBinding(binding: Binding): unknown {
  const { value } = binding
  if (typeof value === 'string') return (binding.shape ??= shapeOf(value))
  if (!value || value.length > MAX_COMPARED_LENGTH) return value
  return (binding.shape ??= `\0${JSON.stringify(value.map(({ key, text, spread }) => [key, shapeOf(text), spread]))}`)
}

const BINDING: CellKind<Binding> = {
  unknown: { value: ANYTHING, opaque: true, attributes: '', owner: 0, shape: undefined },
  isEmpty: ({ value }) => !value?.length,
  same: (a, b) =>
    a.attributes === b.attributes && (a.owner === b.owner || a.opaque) && shapeOfBinding(a) === shapeOfBinding(b),
}

export const fieldOf = (text: Template, spread = false): ExpandedField => ({ text, spread })

export const elementsFrom = (fields: readonly ExpandedField[]): Element[] =>
  fields.map(({ text, spread }, index) => ({ key: String(index), text, spread }))

const bounded = (elements: readonly Element[]) => (elements.length > LIMITS.words ? UNKNOWN_ELEMENTS : elements)

const isReadonly = ({ attributes }: Binding): boolean => attributes !== '' && attributes.includes('r')

function withValue({ attributes, owner }: Binding, value: Binding['value'], opaque = false): Binding {
  return { value, opaque, attributes, owner, shape: undefined }
}

function scalarOf({ value }: Binding): Template | undefined {
  return typeof value === 'object' ? value.find((element) => element.key === '0')?.text : value
}

/** A variable as `process` sees it. A child shell sees only what was exported to it. */
export function seenBy(process: Process, binding: Binding): Binding {
  if (binding.owner === process.id) return binding
  if (binding.owner < process.inheritsFrom) return UNSET
  return binding.opaque || (binding.attributes.includes('x') && typeof binding.value === 'string') ? binding : UNSET
}

export class Variables {
  process: Process
  readonly table: CellTable<Binding>
  readonly log: StateLog
  readonly paths: PathExplorer

  constructor(log: StateLog, paths: PathExplorer, unknowns: Unknowns, { home, dialect = 'bash' }: ResolveOptions) {
    this.process = { id: 0, inheritsFrom: 0, dialect, settings: undefined }
    this.log = log
    this.paths = paths
    this.table = new CellTable(BINDING, (name) => {
      if (name === 'IFS') return withValue(UNSET, DEFAULT_SEPARATORS)
      return withValue(UNSET, (name === 'HOME' ? home : undefined) ?? unknowns.fresh(name), true)
    })
  }

  /** Whether anything may be known of a variable. */
  isTracked(name: string): boolean {
    return name === 'IFS' || name === 'HOME' || this.table.find(name) !== undefined
  }

  /** After code that cannot be seen, as in `source file`, any variable may hold any value. */
  widenAll(): void {
    const names = this.table.names()
    if (!this.log.budget.affordsItems(names.length)) return
    for (const name of names) {
      const cell = this.table.cell(name)
      if (name !== 'IFS' && !cell.alternatives.some(({ opaque }) => opaque)) this.log.widen(cell)
    }
  }

  get(name: string): Binding {
    return seenBy(this.process, this.paths.pick(this.#target(name)))
  }

  text(name: string): Template | undefined {
    const text = scalarOf(this.get(name))
    return text && this.log.budget.clip(text)
  }

  elements(name: string): readonly Element[] {
    return this.#elementsOf(this.get(name))
  }

  /** Whether it has an attribute, without choosing between its values. */
  has(name: string, attribute: string): boolean {
    return this.attributesOf(name).includes(attribute)
  }

  attributesOf(name: string): string {
    return seenBy(this.process, this.#target(name).alternatives[0]!).attributes
  }

  isArray(name: string): boolean {
    return typeof seenBy(this.process, this.#target(name).alternatives[0]!).value === 'object'
  }

  set(name: string, value: Template | readonly Element[]): void {
    const kept = typeof value === 'object' ? bounded(value) : value
    this.#change(this.#target(name), (old) => (isReadonly(old) ? old : withValue(old, kept)))
  }

  /** Changes an array for each value that it may have. So `a+=(x)` needs no rerun for each of them. */
  updateElements(name: string, change: (elements: readonly Element[]) => readonly Element[]): void {
    this.#change(this.#target(name), (old) => withValue(old, bounded(change(this.#elementsOf(old)))))
  }

  /** Replaces the variable itself, whatever it was or referred to. */
  reset(name: string, value: Template | undefined, attributes = ''): void {
    this.log.set(this.table.cell(name), { value, opaque: false, attributes, owner: this.process.id, shape: undefined })
  }

  unset(name: string): void {
    this.#change(this.#target(name), (old) => (isReadonly(old) ? old : UNSET))
  }

  forget(name: string): void {
    this.#change(this.#target(name), (old) => withValue(old, ANYTHING, true))
  }

  changeAttributes(name: string, added: string, removed = ''): void {
    this.#change(this.table.cell(name), (old) => {
      let attributes = ''
      for (const letter of old.attributes + added) if (!(attributes + removed).includes(letter)) attributes += letter
      return { ...old, attributes }
    })
  }

  /** Returns a function that puts the variable back as it is now. */
  save(name: string): () => void {
    const cell = this.table.cell(name)
    const saved = cell.alternatives
    return () => this.log.write(cell, saved)
  }

  #elementsOf({ value, opaque }: Binding): readonly Element[] {
    if (value === undefined) return []
    if (typeof value === 'string') return [{ key: '0', text: value, spread: opaque }]
    return this.log.budget.affordsItems(value.length) ? value : UNKNOWN_ELEMENTS
  }

  #change(cell: Cell<Binding>, change: (old: Binding) => Binding): void {
    this.log.update(cell, (binding) => {
      const changed = change(seenBy(this.process, binding))
      return changed.owner === this.process.id ? changed : { ...changed, owner: this.process.id }
    })
  }

  /** Follows `declare -n`. */
  #target(name: string): Cell<Binding> {
    let cell = this.table.cell(name)
    for (let hops = 0; hops < MAX_REFERENCES; hops++) {
      const { attributes, value } = cell.alternatives[0]!
      if (attributes === '' || !attributes.includes('n') || typeof value !== 'string') break
      cell = this.table.cell(value)
    }
    return cell
  }
}
