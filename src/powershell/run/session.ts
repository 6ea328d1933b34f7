import { LIMITS } from '../../analysis/budget.ts'
import { postpone } from '../../analysis/run/summarise.ts'
import { Cell, type CellKind, CellTable } from '../../analysis/state/cell.ts'
import type { JoinPoint } from '../../analysis/state/join-point.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import { ANYTHING, fillGaps, hasGap, hasKnownText, haveOneShape, type Template } from '../../analysis/template.ts'
import type { Span } from '../../text/span.ts'
import type { PsExpression, PsStatement } from '../syntax/nodes.ts'
import type { GivenArgument } from './binding.ts'
import { ANY_LINES, type BlockValue, is, isList, itemsOf, OPAQUE, type PsValue } from './values.ts'

/** `desktop` is Windows PowerShell 5.1, and `core` is PowerShell 7. */
export type Edition = 'desktop' | 'core'

/** The ways back into the interpreter. They are handed in because values, commands and scripts nest in a circle. */
export interface Runner {
  readonly run: (session: PsSession, statements: readonly PsStatement[]) => void
  readonly evaluate: (session: PsSession, node: PsExpression) => PsValue
}

/** A command as it is about to run. Its spans are in the outermost script. */
export interface Use extends Span {
  readonly name: Span
  readonly args: readonly GivenArgument[]
  /** What the pipeline feeds it, if it is in one. */
  readonly input: readonly PsValue[] | undefined
  /** With `.`, a script runs in the scope of its caller. */
  readonly dotted?: boolean
}

/** The variables that a function or script has assigned, each with what it held before. */
export interface PsScope {
  readonly hidden: Map<Cell<PsValue>, readonly PsValue[]>
  readonly outer: PsScope | undefined
}

/** What follows from where a statement stands. */
export interface PsPosition {
  readonly scope: PsScope | undefined
  /** Gathers output. Without it, output is printed. */
  readonly output: Cell<readonly PsValue[]> | undefined
  readonly onReturn: JoinPoint
  readonly onExit: JoinPoint
  readonly onThrow: JoinPoint
  /** The script blocks that are running, outermost first. */
  readonly running: readonly BlockValue['node'][]
}

/** PowerShell and its test runner set these themselves. */
const AUTOMATIC = /^(?:_|args|input|this|error|host|pid|profile|ps\w+|executioncontext|testdrive)$/

const MAX_COMPARED_ITEMS = 16

/** Values that differ only in their unknowns are not worth keeping apart. */
function tellsAsMuch(a: PsValue, b: PsValue, depth = 2): boolean {
  if (a === b) return true
  if (typeof a === 'string') return typeof b === 'string' && haveOneShape(a, b)
  if (is('opaque', a) || is('lines', a)) return is(a.kind, b) && haveOneShape(a.text, b.text)
  if (!isList(a) || !isList(b) || a.length !== b.length || a.length > MAX_COMPARED_ITEMS || depth === 0) return false
  return a.every((item, nth) => tellsAsMuch(item, b[nth]!, depth - 1))
}

const isBlank = (value: PsValue): boolean => (is('opaque', value) || is('lines', value)) && !hasKnownText(value.text)

const VARIABLE: CellKind<PsValue> = {
  unknown: OPAQUE,
  same: tellsAsMuch,
  isEmpty: (value) => value === '' || itemsOf(value).length === 0,
}
const OUTPUT: CellKind<readonly PsValue[]> = {
  unknown: [ANY_LINES],
  same: tellsAsMuch,
  isEmpty: (items) => items.length === 0,
}

/** One PowerShell process. Its files, environment, directory and budget are those of the `ShellState` under it. */
export class PsSession {
  readonly shell: ShellState
  readonly edition: Edition
  readonly variables: CellTable<PsValue>
  /** Functions and aliases, by their names in lower case. An alias is the name of its command. */
  readonly commands = new CellTable<BlockValue | Template | undefined>({ unknown: undefined })
  position: PsPosition
  /** Code that could not be followed has run in the present scope, and may have set any variable. */
  hasRunUnseenCode = false
  readonly #runner: Runner
  /** The gaps that stand for variables which nothing has assigned. */
  readonly #unassigned = new Set<Template>()

  constructor(shell: ShellState, edition: Edition, runner: Runner) {
    this.shell = shell
    this.edition = edition
    this.#runner = runner
    this.variables = new CellTable<PsValue>(VARIABLE, (name) => {
      const text = shell.unknowns.fresh()
      if (!AUTOMATIC.test(name)) this.#unassigned.add(text)
      return { kind: 'opaque', text }
    })
    const { exit } = shell.context.subshell
    this.position = { scope: undefined, output: undefined, onReturn: exit, onExit: exit, onThrow: exit, running: [] }
  }

  run(statements: readonly PsStatement[]): void {
    this.#runner.run(this, statements)
  }

  evaluate(node: PsExpression): PsValue {
    return this.#runner.evaluate(this, node)
  }

  within(changes: Partial<PsPosition>, action: () => void): void {
    const outer = this.position
    this.position = { ...outer, ...changes }
    action()
    this.position = outer
  }

  /** Runs `action` one level deeper, now or, if the stack is full, once it has unwound. */
  deeper(action: () => void): void {
    const { shell, position } = this
    if (!shell.hasStackRoom) return postpone(shell, [], () => this.within(position, action))
    shell.stackDepth++
    action()
    shell.stackDepth--
  }

  unknown(): PsValue {
    return { kind: 'opaque', text: this.shell.unknowns.fresh() }
  }

  /**
   * A variable that nothing has assigned is null, unless an earlier call to the same process has set it. It stays
   * unknown elsewhere, but a path to remove is read the dangerous way.
   */
  withUnassignedEmpty(text: Template): Template {
    return this.hasRunUnseenCode ? text : fillGaps(text, (gap) => (this.#unassigned.has(gap) ? '' : gap))
  }

  /** The list itself if it can be paid for. */
  bounded(items: readonly PsValue[]): readonly PsValue[] {
    return items.length <= LIMITS.words && this.shell.budget.affordsItems(items.length) ? items : OUTPUT.unknown
  }

  /** Whether anything receives the output of the present statement. */
  get isObserved(): boolean {
    return this.position.output !== undefined || this.shell.descriptors.get(1) !== undefined
  }

  emit(value: PsValue): void {
    const { output } = this.position
    const items = itemsOf(value)
    if (items.length === 0 || !this.shell.log.reachable) return
    if (output) this.shell.log.update(output, (earlier) => this.bounded([...earlier, ...items]))
    else if (this.isObserved) this.shell.print(this.printed(items))
  }

  /** The output of `action`. */
  collect(action: () => void): readonly PsValue[] {
    const { files, paths } = this.shell
    const output = new Cell(OUTPUT, [[]], files.clock++)
    this.within({ output }, action)
    const { alternatives } = output
    // Each alternative runs the statement again, which is of no use for one that tells nothing.
    const tells = (items: readonly PsValue[]) => items === OUTPUT.unknown || !items.every(isBlank)
    const telling = alternatives.includes(OUTPUT.unknown) ? alternatives.filter(tells) : alternatives
    return paths.among(telling, OUTPUT.unknown)
  }

  /** What a value becomes inside a string. The items of a list get `separator` between them. */
  text(value: PsValue | undefined, separator = ' '): Template {
    if (value === null || value === undefined) return ''
    if (typeof value === 'boolean') return value ? 'True' : 'False'
    if (typeof value !== 'object') return typeof value === 'string' ? value : String(value)
    if (isList(value)) {
      const texts = value.map((item) => (isList(item) ? ANYTHING : this.text(item, separator)))
      return this.join(texts, separator)
    }
    if (value.kind === 'lines') return this.shell.unknowns.derive(value.text, (all) => all.split('\n').join(separator))
    if (value.kind === 'block') return value.origin.text.slice(value.node.start + 1, value.node.end - 1)
    return value.kind === 'table' ? ANYTHING : value.text
  }

  /** Joins texts as far as the budget allows. */
  join(texts: readonly Template[], separator = ''): Template {
    const length = texts.reduce((sum, text) => sum + text.length + separator.length, 0)
    return this.shell.budget.affordsText(length) ? texts.join(separator) : this.shell.budget.clip(texts[0]!) + ANYTHING
  }

  /** What a file or a program receives: a line for each item. */
  printed(items: readonly PsValue[]): Template {
    return items.length === 0 ? '' : `${this.text(items, '\n')}\n`
  }

  /** Edits a text that is fully known, now or when it is read from the disk. Any other gives an unknown. */
  edited(text: Template, edit: (text: string) => string | undefined): Template {
    const { unknowns, budget } = this.shell
    return unknowns.derive(budget.clip(text), (known) => (hasGap(known) ? undefined : edit(known)) ?? unknowns.fresh())
  }

  /** The lines of a text, as a pipeline carries them. */
  lines(text: Template): readonly PsValue[] {
    if (text === '') return []
    const withoutEnd = (all: Template) => all.replace(/\r?\n$/, '').replaceAll('\r\n', '\n')
    if (!hasGap(text)) return this.bounded(withoutEnd(text).split('\n'))
    return [{ kind: 'lines', text: this.shell.unknowns.derive(text, withoutEnd) }]
  }
}
