import type { Compound, Statement } from '../../syntax/nodes/index.ts'
import type { Dialect } from '../../syntax/parse.ts'
import type { Span } from '../../text/span.ts'
import type { Answer } from '../answer.ts'
import { Budget, LimitError, LIMITS } from '../budget.ts'
import { normalizePath } from '../path.ts'
import type { Invocation, Origin, Redirection, ResolveOptions, UnreadableText } from '../resolution.ts'
import { ANYTHING, type Template } from '../template.ts'
import type { Argument } from '../value.ts'
import type { InvocationRecord } from './invocation-record.ts'
import { type AnyCell, Cell, CellTable, OPTIONAL } from './cell.ts'
import { PathExplorer } from './path-explorer.ts'
import type { Context, ShellFunction, StoredCode } from './context.ts'
import { Descriptors } from './descriptors.ts'
import { Files, type Stream } from './files.ts'
import { JoinPoint } from './join-point.ts'
import { StateLog } from './state-log.ts'
import { Unknowns } from './unknowns.ts'
import { type ExpandedField, UNKNOWN_FIELDS, Variables } from './variables.ts'

/** The ways back into the interpreter. They are handed in because words, commands and scripts nest in a circle. */
export interface Interpreter {
  readonly run: (shell: ShellState, statements: readonly Statement[]) => void
  /** Runs a builtin or program, never a function. */
  readonly start: (shell: ShellState, argv: readonly Argument[], span: Span) => void
  /** Leaves `action`, which runs `statements`, until the stack has unwound. */
  readonly postpone: (shell: ShellState, statements: readonly Statement[], action: () => void) => void
}

/** Each level takes some twenty frames of JavaScript's stack, which may be small in a browser. */
const MAX_LEVELS_ON_STACK = 120

const TEXT = { unknown: ANYTHING }
const FIELDS = { unknown: UNKNOWN_FIELDS }
const SWITCH = { unknown: false }
const NO_ALIASES: readonly string[] = []

/** zsh ignores case and underscores in an option's name, and a leading `no` inverts it. */
function zshSetting(name: string, on: boolean): [setting: string, on: boolean] {
  const [, no, rest = ''] = /^(no)?(.*)$/s.exec(name.toLowerCase().replaceAll('_', ''))!
  return rest === 'glob' ? ['noglob', on === Boolean(no)] : [rest, on !== Boolean(no)]
}

/** What few commands need, and so is made at its first use. */
class RareState {
  readonly functions = new CellTable<ShellFunction | undefined>(OPTIONAL)
  readonly directoryStack = new Cell<readonly Template[] | undefined>(OPTIONAL, [[]])
  /** Keyed by `ownKey`. */
  readonly aliases = new CellTable<StoredCode | undefined>(OPTIONAL)
  /** The paths that `hash -p` has put behind names, keyed by `ownKey`. */
  readonly hashed = new CellTable<Template | undefined>(OPTIONAL)
  /** Each name that the script has given a meaning of its own, as `Invocation.program` would spell it. */
  readonly ownPrograms = new Set<string | undefined>()
  /** How often each statement has been postponed until the stack unwinds. */
  readonly postponements = new Map<object, number>()
  /** The cells that each loop of unknown length changes, by its body. */
  readonly widenedByLoop = new Map<object, Set<AnyCell>>()
  /** How much has been followed of scripts on disk, and which of them are running. */
  readonly scripts = { length: 0, count: 0, running: [] as string[] }
  /** Each function that was defined, by its body, until it is called. */
  readonly definitions = new Map<Compound, ShellFunction | 'called'>()
}

/** The abstract state of the shell on the present path, and the invocations that have been found so far. */
export class ShellState {
  readonly calls: InvocationRecord[] = []
  readonly unreadable: UnreadableText[] = []

  readonly budget: Budget
  readonly log: StateLog
  readonly paths: PathExplorer
  readonly variables: Variables
  readonly files: Files
  readonly directory: Cell<Template>
  readonly unknowns = new Unknowns()
  readonly positional = new Cell(FIELDS, [UNKNOWN_FIELDS])

  context: Context
  descriptors = Descriptors.INHERITED
  /** Shell code from the disk has run, so a value that the script does not spell out may be some of its text. */
  hasRunDiskText = false
  /** Levels of syntax around this point, and how many of them are on JavaScript's stack. */
  nesting = 0
  stackDepth = 0
  /** How many conditions and substitutions lie around this point. Inside one, `set -e` has no effect. */
  errexitSuppressed = 0
  /** Where the command that is starting stands in a file on disk. */
  place: Origin | undefined
  /** Work to do once the present statement ends, and once the stack has unwound. */
  readonly afterStatement: (() => void)[] = []
  readonly afterUnwinding: (() => void)[] = []
  /** The function calls made since the fuel ran out. */
  callsWithoutFuel: Set<string> | undefined
  #rare: RareState | undefined
  #lastId = 0
  readonly source: string
  readonly options: ResolveOptions
  readonly interpreter: Interpreter

  constructor(source: string, options: ResolveOptions, interpreter: Interpreter) {
    this.source = source
    this.options = options
    this.interpreter = interpreter
    this.budget = new Budget(source.length)
    this.log = new StateLog(this.budget)
    this.paths = new PathExplorer(this.log)
    this.variables = new Variables(this.log, this.paths, this.unknowns, options)
    this.files = new Files(this.log, this.unknowns, options.readFile)
    const cwd = options.cwd === undefined ? this.unknowns.fresh() : normalizePath(options.cwd)
    this.directory = new Cell(TEXT, [cwd])
    this.context = {
      origin: {
        text: source,
        offset: 0,
        span: { start: 0, end: source.length },
        file: undefined,
        place: undefined,
        fromDisk: false,
        isOutermost: true,
      },
      subshell: { exit: this.joinPoint(), traps: undefined },
      shells: 0,
      scriptName: ANYTHING,
      parent: undefined,
      loop: undefined,
      frame: undefined,
      expandingAliases: NO_ALIASES,
      summarising: false,
    }
  }

  get rare(): RareState {
    return (this.#rare ??= new RareState())
  }

  /** Whether a function, an alias or the like may have changed what a command's name means. */
  get hasOwnPrograms(): boolean {
    return this.#rare !== undefined && this.#rare.ownPrograms.size > 0
  }

  /** Whether the last command succeeded. */
  get status(): Answer {
    const { status } = this.log
    return typeof status === 'string' && !this.context.summarising ? status : 'maybe'
  }

  set status(status: Answer) {
    this.log.status = status
  }

  /** Notes that on the present path the last command has this status, for `Invocation.succeeded`. */
  assumeOutcome(succeeded: boolean): void {
    const { log } = this
    if (typeof log.status !== 'string') log.outcomes = log.status.assume(succeeded, log.outcomes)
  }

  get cwd(): Template {
    return this.budget.clip(this.paths.pick(this.directory))
  }

  /** `$1` and so on. */
  get parameters(): readonly ExpandedField[] {
    const fields = this.paths.pick(this.positional)
    return this.budget.affordsItems(fields.length) ? fields : UNKNOWN_FIELDS
  }

  nextId(): number {
    return ++this.#lastId
  }

  joinPoint(): JoinPoint {
    return new JoinPoint(this.log)
  }

  /** Runs `action` on one path, and joins that with the path on which it is skipped. */
  maybeRun(action: () => void): void {
    const skipped = this.joinPoint()
    skipped.arrive()
    action()
    skipped.merge()
  }

  /** Runs statements whose failure does not end the shell. */
  runWithoutErrexit(statements: readonly Statement[]): void {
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
    const cell = this.variables.process.settings?.find(setting)
    return cell !== undefined && this.paths.pick(cell)
  }

  get dialect(): Dialect {
    return this.variables.process.dialect
  }

  get isZsh(): boolean {
    return this.variables.process.dialect === 'zsh'
  }

  /** Whether `$name` is all of an array, as in zsh, and not its first element. */
  readsWholeArray(name: string): boolean {
    return this.isZsh && typeof this.variables.get(name).value === 'object' && !this.isOn('ksharrays')
  }

  /** Turns an option of `set`, `shopt` or `setopt` on or off. */
  turn(name: string, isOn: boolean): void {
    const [setting, on] = this.isZsh ? zshSetting(name, isOn) : [name, isOn]
    this.log.set((this.variables.process.settings ??= new CellTable(SWITCH)).cell(setting), on)
  }

  print(text: Template): void {
    this.files.append(this.descriptors.output, text)
  }

  /** Prints lines of which nothing is known. */
  printUnknown(printer?: Invocation): void {
    if (this.descriptors.output) this.print(`${this.unknowns.fresh(printer)}\n`)
  }

  /** Returns the last contents of a pipe that no descriptor refers to any more. */
  close(pipe: Stream): readonly Template[] {
    // Postponed work goes back in time, and may then read it.
    pipe.isDead = this.afterUnwinding.length === 0
    return pipe.alternatives
  }

  /** `redirection` describes the connection to rules, and `list` is shared by the redirects of one statement. */
  connect(descriptor: number, stream: Stream | undefined, redirection?: () => Redirection, list?: object): void {
    if (descriptor > 2) this.budget.spendOnItems(this.descriptors.others?.size ?? 0)
    this.descriptors = this.descriptors.with(descriptor, stream, redirection, list)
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

  noteUnreadable(node: Span & { readonly text: string }, shell = this.isZsh ? 'zsh' : undefined): void {
    const { start, end } = this.spanOf(node)
    const { fromDisk } = this.context.origin
    const unreadable = { start, end, text: node.text, ...(shell && { shell }) }
    this.unreadable.push(fromDisk ? { ...unreadable, fromDisk, origin: this.originOf(node) } : unreadable)
  }

  /** Where a node of the present script lies in a file on disk, if the script came from one. */
  originOf(node: Span): Origin | undefined {
    const { file, place } = this.context.origin
    return file ? { file: file.path, start: node.start, end: node.end, line: file.locate(node.start).line } : place
  }

  /** Goes one level of syntax deeper. The caller comes back up with `nesting--`. */
  descend(): void {
    if (++this.nesting > LIMITS.nesting) throw new LimitError('nesting', LIMITS.nesting)
  }

  get hasStackRoom(): boolean {
    return this.stackDepth < MAX_LEVELS_ON_STACK
  }

  run(statements: readonly Statement[]): void {
    if (!this.hasStackRoom)
      return this.interpreter.postpone(this, statements, () => this.interpreter.run(this, statements))
    this.stackDepth++
    this.interpreter.run(this, statements)
    this.stackDepth--
  }

  start(argv: readonly Argument[], span: Span): void {
    if (!this.hasStackRoom) return this.interpreter.postpone(this, [], () => this.interpreter.start(this, argv, span))
    this.stackDepth++
    this.interpreter.start(this, argv, span)
    this.stackDepth--
  }

  within(changes: Partial<Context>, action: () => void): void {
    const outer = this.context
    this.context = { ...outer, ...changes }
    action()
    this.context = outer
  }
}
