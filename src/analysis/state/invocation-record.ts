import type { Span } from '../../text/span.ts'
import type { Answer } from '../answer.ts'
import { normalizePath } from '../path.ts'
import type { Invocation, Origin, Redirection, UnknownSource } from '../resolution.ts'
import { ANYTHING, piecesOf, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf, type Value, valueOf } from '../value.ts'
import { Chain } from './chain.ts'
import type { Descriptors } from './descriptors.ts'
import type { ShellState } from './shell-state.ts'
import type { OpenStatus, Outcomes } from './state-log.ts'
import { type Process, seenBy } from './variables.ts'

/** Stands between the fields of text from disk that is to be split. No argument can hold it. */
export const FIELD_BREAK = '\0'

const MAX_SEARCHED_LENGTH = 65_536

/** An invocation. It keeps the time at which it starts, and reads its environment and files from the log when asked. */
export class InvocationRecord implements Invocation, OpenStatus {
  readonly program: string | undefined
  readonly name: Argument
  readonly start: number
  readonly end: number
  readonly origin: Origin | undefined
  readonly fromDisk: boolean
  readonly #followsDiskText: boolean
  readonly #shell: ShellState
  readonly #time: number
  readonly #directory: Template
  readonly #descriptors: Descriptors
  readonly #process: Process
  readonly #unrevealed: readonly Argument[]
  readonly #parent: InvocationRecord | undefined
  readonly #previous: Invocation | undefined
  readonly #clock: number
  readonly #outcomes: Outcomes
  /** The outcomes on the path where it has succeeded, and on that where it has failed. */
  #onSuccess: Outcomes | undefined
  #onFailure: Outcomes | undefined
  #args: readonly Argument[] | undefined

  constructor(shell: ShellState, program: string | undefined, name: Argument, args: readonly Argument[], span: Span) {
    this.#shell = shell
    this.origin = shell.place
    this.fromDisk = shell.context.origin.fromDisk || name.fromDisk === true
    this.#followsDiskText = shell.hasRunDiskText
    this.name = this.#mark(name)
    this.program = program
    this.start = span.start
    this.end = span.end
    this.#unrevealed = args
    this.#directory = shell.cwd
    this.#time = shell.log.now
    this.#descriptors = shell.descriptors
    this.#process = shell.variables.process
    this.#parent = shell.context.parent
    this.#previous = shell.log.started.last
    this.#clock = shell.files.clock
    this.#outcomes = shell.log.outcomes
  }

  assume(succeeded: boolean, earlier: Outcomes): Outcomes {
    const outcomes = new Chain<Invocation>(earlier, this)
    return succeeded ? (this.#onSuccess = outcomes) : (this.#onFailure = outcomes)
  }

  succeeded(earlier: Invocation): Answer {
    if (!(#outcomes in earlier)) return 'maybe'
    if (earlier.#onSuccess && this.#outcomes.startsWith(earlier.#onSuccess)) return 'yes'
    return earlier.#onFailure && this.#outcomes.startsWith(earlier.#onFailure) ? 'no' : 'maybe'
  }

  get parent(): InvocationRecord | undefined {
    return this.#parent
  }

  get previous(): Invocation | undefined {
    return this.#previous
  }

  get cwd(): Value {
    return valueOf(this.#directory)
  }

  get inheritsInput(): boolean {
    return this.#descriptors.inheritsInput
  }

  get redirects(): readonly Redirection[] {
    return this.#descriptors.redirections().map((each) => ({
      ...each,
      // A heredoc may hold `$(cat file)`, which stays unread here: `stdin()` gives its text.
      target: this.#mark(each.target),
      path: each.path && this.#mark(each.target).fromDisk ? { ...each.path, fromDisk: true } : each.path,
    }))
  }

  get args(): readonly Argument[] {
    return (this.#args ??= this.#unrevealed.some((argument) => this.#followsDiskText || argument.kind === 'unknown')
      ? this.#unrevealed.flatMap((argument) => this.#reveal(this.#mark(argument)))
      : this.#unrevealed)
  }

  env(name: string): readonly Value[] {
    const { variables, log, unknowns } = this.#shell
    const cell = variables.table.find(name)
    if (!cell) return []
    return log.at(cell, this.#time).flatMap((binding) => {
      const { value, attributes } = seenBy(this.#process, binding)
      return typeof value === 'string' && attributes.includes('x') ? [this.#mark(unknowns.reveal(value))] : []
    })
  }

  envNames(): readonly string[] {
    return this.#shell.variables.table.names().filter((name) => this.env(name).length > 0)
  }

  stdin(): readonly Value[] {
    return this.readFile(valueOf('/dev/stdin'))
  }

  readFile(path: Value, cwd: Value = this.cwd): readonly Value[] {
    const { files, unknowns } = this.#shell
    const located = normalizePath(templateOf(path), templateOf(cwd))
    const texts = located === ANYTHING ? [ANYTHING] : files.read(located, this.#descriptors, this.#time, this.#clock)
    return texts.map((text) => this.#mark(unknowns.reveal(text)))
  }

  writtenFiles(since?: Invocation): readonly Value[] {
    return this.#shell.files
      .writtenBetween(since instanceof InvocationRecord ? since.#clock : 0, this.#clock)
      .map(valueOf)
  }

  sourcesOf(value: Value): readonly UnknownSource[] {
    return this.#shell.unknowns.sourcesOf(templateOf(value))
  }

  toJSON(): object {
    const { program, name, args, cwd, start, end } = this
    return { program, name, args, cwd, start, end }
  }

  /** Text from a script on disk can reach later commands in variables, output and files, where it has no mark. */
  #mark<V extends Value>(value: V): V {
    if (!this.#followsDiskText) return value
    const { source } = this.#shell
    const isSpelledOut = (piece: string) => source.length <= MAX_SEARCHED_LENGTH && source.includes(piece.trim())
    return !this.fromDisk && piecesOf(templateOf(value)).every(isSpelledOut) ? value : { ...value, fromDisk: true }
  }

  #reveal(argument: Argument): Argument[] {
    if (argument.kind === 'known') return [argument]
    const value = this.#shell.unknowns.reveal(argument.template)
    if (!value.fromDisk) return [argument]
    const text = templateOf(value)
    const fields = argument.spread ? text.split(FIELD_BREAK).filter((field) => field !== '') : [text]
    const direct = argument.direct && !argument.spread
    return fields.map((field) => ({ ...argumentOf(field, argument, argument.spread, direct), fromDisk: true }))
  }
}
