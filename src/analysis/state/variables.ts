import { LIMITS } from '../budget.ts'
import { ANYTHING, haveOneShape, type Template } from '../template.ts'
import { type Cell, type CellKind, CellTable } from './cell.ts'
import type { PathExplorer } from './path-explorer.ts'
import type { StateLog } from './state-log.ts'
import type { Unknowns } from './unknowns.ts'

/** One word after expansion. A spread one may really be several, or none. */
export interface Field {
  readonly text: Template
  readonly spread: boolean
  /** The pattern, if the word has unquoted glob characters. */
  readonly glob?: Template
}

export interface Element extends Field {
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
}

/** A shell or program. A child has a greater `id` than its parent. */
export interface Process {
  readonly id: number
  /** Exports of processes before this one do not reach it, because of `env -i`. */
  readonly inheritsFrom: number
}

export const UNKNOWN_FIELDS: readonly Field[] = [{ text: ANYTHING, spread: true }]
export const UNKNOWN_ELEMENTS: readonly Element[] = [{ key: '0', text: ANYTHING, spread: true }]
const UNSET: Binding = { value: undefined, opaque: false, attributes: '', owner: 0 }
export const DEFAULT_SEPARATORS = ' \t\n'
export const NAME = /^[A-Za-z_]\w*$/

const MAX_REFERENCES = 8
const MAX_COMPARED_LENGTH = 16

/**
 * Values that differ only in their unknowns are not worth keeping apart: each further alternative multiplies the runs
 * of every command that uses the variable.
 */
function tellsAsMuch(a: Binding['value'], b: Binding['value']): boolean {
  if (a === b || a === undefined || b === undefined) return a === b
  if (typeof a === 'string' || typeof b === 'string') {
    return typeof a === 'string' && typeof b === 'string' && haveOneShape(a, b)
  }
  if (a.length !== b.length || a.length > MAX_COMPARED_LENGTH) return false
  return a.every(
    ({ key, text, spread }, nth) =>
      key === b[nth]!.key && spread === b[nth]!.spread && haveOneShape(text, b[nth]!.text),
  )
}

const BINDING: CellKind<Binding> = {
  unknown: { value: ANYTHING, opaque: true, attributes: '', owner: 0 },
  isEmpty: ({ value }) => !value?.length,
  same: (a, b) => a.attributes === b.attributes && (a.owner === b.owner || a.opaque) && tellsAsMuch(a.value, b.value),
}

export const elementsFrom = (fields: readonly Field[]): Element[] =>
  fields.map(({ text, spread }, index) => ({ key: String(index), text, spread }))

const bounded = (elements: readonly Element[]) => (elements.length > LIMITS.words ? UNKNOWN_ELEMENTS : elements)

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
  process: Process = { id: 0, inheritsFrom: 0 }
  readonly table: CellTable<Binding>
  readonly log: StateLog
  readonly paths: PathExplorer

  constructor(log: StateLog, paths: PathExplorer, unknowns: Unknowns) {
    this.log = log
    this.paths = paths
    this.table = new CellTable(BINDING, () => ({ ...BINDING.unknown, value: unknowns.fresh() }))
  }

  /** Begins a new shell, which never takes IFS from its environment. */
  startShell(): void {
    this.reset('IFS', DEFAULT_SEPARATORS)
  }

  /** After code that cannot be seen, any variable may hold something else too. */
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
    return seenBy(this.process, this.#target(name).alternatives[0]!).attributes.includes(attribute)
  }

  isArray(name: string): boolean {
    return typeof seenBy(this.process, this.#target(name).alternatives[0]!).value === 'object'
  }

  set(name: string, value: Template | readonly Element[]): void {
    const kept = typeof value === 'object' ? bounded(value) : value
    this.#change(this.#target(name), (old) => (old.attributes.includes('r') ? {} : { value: kept, opaque: false }))
  }

  /** Changes an array for each value that it may have. A list that is only added to need not be chosen. */
  updateElements(name: string, change: (elements: readonly Element[]) => readonly Element[]): void {
    this.#change(this.#target(name), (old) => ({ value: bounded(change(this.#elementsOf(old))), opaque: false }))
  }

  /** Replaces the variable itself, whatever it was or referred to. */
  reset(name: string, value: Template | undefined, attributes = ''): void {
    this.log.set(this.table.cell(name), { value, opaque: false, attributes, owner: this.process.id })
  }

  /** Gives a value to a variable that comes from outside the script. */
  inherit(name: string, value: Template): void {
    this.log.set(this.table.cell(name), { ...BINDING.unknown, value })
  }

  unset(name: string): void {
    this.#change(this.#target(name), (old) => (old.attributes.includes('r') ? {} : UNSET))
  }

  forget(name: string): void {
    this.#change(this.#target(name), () => ({ value: ANYTHING, opaque: true }))
  }

  changeAttributes(name: string, added: string, removed = ''): void {
    this.#change(this.table.cell(name), (old) => ({
      attributes: [...new Set(old.attributes + added)].filter((letter) => !removed.includes(letter)).join(''),
    }))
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

  #change(cell: Cell<Binding>, change: (old: Binding) => Partial<Binding>): void {
    this.log.update(cell, (binding) => {
      const old = seenBy(this.process, binding)
      return { ...old, ...change(old), owner: this.process.id }
    })
  }

  /** Follows `declare -n`. */
  #target(name: string): Cell<Binding> {
    let cell = this.table.cell(name)
    for (let hops = 0; hops < MAX_REFERENCES; hops++) {
      const { attributes, value } = cell.alternatives[0]!
      if (!attributes.includes('n') || typeof value !== 'string') break
      cell = this.table.cell(value)
    }
    return cell
  }
}
