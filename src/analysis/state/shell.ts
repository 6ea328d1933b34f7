import type { Compound, Statement } from '../../syntax/nodes/index.ts'
import type { Span } from '../../text/span.ts'
import type { Answer } from '../answer.ts'
import { Budget, LimitError, LIMITS } from '../budget.ts'
import { normalizePath } from '../path.ts'
import type { ResolveOptions, UnreadableText } from '../resolution.ts'
import { ANYTHING, type Template } from '../template.ts'
import type { Argument } from '../value.ts'
import { Call } from './call.ts'
import { type AnyCell, Cell, CellTable } from './cell.ts'
import { PathExplorer } from './path-explorer.ts'
import type { Context, ShellFunction, StoredCode } from './context.ts'
import { type Descriptors, Files, type Stream } from './files.ts'
import { JoinPoint } from './join-point.ts'
import { StateLog } from './state-log.ts'
import { Unknowns } from './unknowns.ts'
import { type Field, UNKNOWN_FIELDS, Variables } from './variables.ts'

/** The two ways back into the interpreter. They are handed in because words, commands and scripts nest in a circle. */
export interface Interpreter {
  readonly run: (shell: Shell, statements: readonly Statement[]) => void
  /** Runs a builtin or program, never a function. */
  readonly start: (shell: Shell, argv: readonly Argument[], span: Span) => void
}

const STATUSES = { yes: ['yes'], no: ['no'], maybe: ['maybe'] } as const

/** All that the analysis knows at one point of the script, and what it has found so far. */
export class Shell {
  readonly calls: Call[] = []
  readonly unreadable: UnreadableText[] = []

  readonly budget: Budget
  readonly timeline: StateLog
  readonly chooser: PathExplorer
  readonly variables: Variables
  readonly files: Files
  readonly directory: Cell<Template>
  readonly unknowns = new Unknowns()
  readonly directoryStack = new Cell<readonly Template[] | undefined>({ unknown: undefined }, [[]])
  readonly positional = new Cell<readonly Field[]>({ unknown: UNKNOWN_FIELDS }, [UNKNOWN_FIELDS])
  readonly functions = new CellTable<ShellFunction | undefined>({ unknown: undefined })
  /** Aliases and options are keyed by `ownKey`, and traps by the subshell and the signal. */
  readonly aliases = new CellTable<StoredCode | undefined>({ unknown: undefined })
  readonly traps = new CellTable<StoredCode | undefined>({ unknown: undefined })
  /** The paths that `hash -p` has put behind names. */
  readonly hashed = new CellTable<Template | undefined>({ unknown: undefined })
  /** Each name that the script has given a meaning of its own, as `Invocation.program` would spell it. */
  readonly ownPrograms = new Set<string | undefined>()
  readonly settings = new CellTable<boolean>({ unknown: false })
  readonly latestCall = new Cell<Call | undefined>({ unknown: undefined, shared: true, merge: Call.common }, [
    undefined,
  ])
  /** `$_` */
  readonly lastArgument = new Cell<Template>({ unknown: ANYTHING, merge: (a, b) => (a === b ? a : ANYTHING) }, [
    ANYTHING,
  ])
  readonly #status = new Cell<Answer>(
    { unknown: 'maybe', shared: true, merge: (a, b) => (a === b ? a : 'maybe') },
    STATUSES.maybe,
  )

  context: Context
  descriptors: Descriptors = new Map()
  /** Levels of syntax around this point, and how many of them are on JavaScript's stack. */
  nesting = 0
  stackDepth = 0
  /** How many conditions and substitutions lie around this point. Inside one, `set -e` has no effect. */
  errexitSuppressed = 0
  /** Work to do once the present statement ends, and once the stack has unwound. */
  readonly afterStatement: (() => void)[] = []
  readonly afterUnwinding: (() => void)[] = []
  /** How often each statement has been left until then. */
  readonly postponements = new Map<object, number>()
  /** The cells that each loop of unknown length changes, by its body. */
  readonly widenedByLoop = new Map<readonly Statement[], Set<AnyCell>>()
  /** The function calls made since the fuel ran out. */
  readonly callsWithoutFuel = new Set<string>()
  /** Each function that was defined, by its body, until it is called. */
  readonly definitions = new Map<Compound, ShellFunction | 'called'>()
  #lastId = 0
  readonly source: string
  readonly options: ResolveOptions
  readonly interpreter: Interpreter

  constructor(source: string, options: ResolveOptions, interpreter: Interpreter) {
    this.source = source
    this.options = options
    this.interpreter = interpreter
    this.budget = new Budget(source.length)
    this.timeline = new StateLog(this.budget)
    this.chooser = new PathExplorer(this.timeline)
    this.variables = new Variables(this.timeline, this.chooser, this.unknowns)
    this.files = new Files(this.timeline, this.unknowns, options.readFile)
    const cwd = options.cwd === undefined ? this.unknowns.fresh() : normalizePath(options.cwd)
    this.directory = new Cell({ unknown: ANYTHING }, [cwd])
    this.variables.startShell()
    if (options.home !== undefined) this.variables.inherit('HOME', options.home)
    this.context = {
      origin: { text: source, offset: 0, span: { start: 0, end: source.length } },
      subshell: { id: 0, exit: this.junction(), signals: new Set() },
      shells: 0,
      scriptName: ANYTHING,
      parent: undefined,
      loop: undefined,
      frame: undefined,
      expandingAliases: [],
      doubtful: false,
    }
  }

  /** Whether the last command succeeded. */
  get status(): Answer {
    return this.context.doubtful ? 'maybe' : this.#status.alternatives[0]!
  }

  set status(status: Answer) {
    this.timeline.write(this.#status, STATUSES[status])
  }

  get cwd(): Template {
    return this.budget.clip(this.chooser.pick(this.directory))
  }

  /** `$1` and so on. */
  get parameters(): readonly Field[] {
    const fields = this.chooser.pick(this.positional)
    return this.budget.affordsItems(fields.length) ? fields : UNKNOWN_FIELDS
  }

  nextId(): number {
    return ++this.#lastId
  }

  junction(): JoinPoint {
    return new JoinPoint(this.timeline)
  }

  /** Runs `action` on one path, and joins that with the path on which it is skipped. */
  perhaps(action: () => void): void {
    const skipped = this.junction()
    skipped.arrive()
    action()
    skipped.merge()
  }

  /** Runs statements whose failure does not end the shell. */
  runExcused(statements: readonly Statement[]): void {
    this.errexitSuppressed++
    this.run(statements)
    this.errexitSuppressed--
  }

  locate(path: Template): Template {
    return normalizePath(path, this.cwd)
  }

  /** A key for state that a child shell does not inherit. */
  ownKey(name: string): string {
    return `${this.variables.process.id} ${name}`
  }

  isOn(setting: string): boolean {
    const cell = this.settings.isEmpty ? undefined : this.settings.find(this.ownKey(setting))
    return cell !== undefined && this.chooser.pick(cell)
  }

  print(text: Template): void {
    this.files.append(this.descriptors.get(1), text)
  }

  /** Prints lines of which nothing is known. */
  printUnknown(): void {
    if (this.descriptors.get(1)) this.print(`${this.unknowns.fresh()}\n`)
  }

  connect(descriptor: number, stream: Stream | undefined): void {
    this.budget.spendOnItems(this.descriptors.size)
    this.descriptors = new Map(this.descriptors).set(descriptor, stream)
  }

  /** Where a node of the present script lies in the outermost one. */
  spanOf(node: Span): Span {
    const { offset, span } = this.context.origin
    if (offset === 0) return node
    return offset === undefined ? span : { start: node.start + offset, end: node.end + offset }
  }

  /** Where text that was written or piped stands in the outermost script, if it does so letter for letter. */
  placeOf(text: Template): Span | undefined {
    const start = this.budget.affordsText(this.source.length) ? this.source.indexOf(text.trimEnd()) : -1
    return start === -1 ? undefined : { start, end: start + text.trimEnd().length }
  }

  noteUnreadable(node: Span & { readonly text: string }): void {
    const { start, end } = this.spanOf(node)
    this.unreadable.push({ start, end, text: node.text })
  }

  /** Goes one level of syntax deeper. The caller comes back up with `nesting--`. */
  descend(): void {
    if (++this.nesting > LIMITS.nesting) throw new LimitError('nesting', LIMITS.nesting)
  }

  run(statements: readonly Statement[]): void {
    this.interpreter.run(this, statements)
  }

  start(argv: readonly Argument[], span: Span): void {
    this.interpreter.start(this, argv, span)
  }

  within(changes: Partial<Context>, action: () => void): void {
    const outer = this.context
    this.context = { ...outer, ...changes }
    action()
    this.context = outer
  }
}
