import type { Span } from '../../text/span.ts'
import { normalizePath, programOf } from '../path.ts'
import type { Invocation, Origin, Redirection } from '../resolution.ts'
import { ANYTHING, piecesOf, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf, type Value, valueOf } from '../value.ts'
import type { Descriptors } from './descriptors.ts'
import type { ShellState } from './shell-state.ts'
import { type Process, seenBy } from './variables.ts'

/** Stands between the fields of text from disk that is to be split. No argument can hold it. */
export const FIELD_BREAK = '\0'

const MAX_SEARCHED_LENGTH = 65_536

/** An invocation. It keeps only the moment at which it starts, and looks up the state of that moment when asked. */
export class InvocationRecord implements Invocation {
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
  readonly #previous: InvocationRecord | undefined
  /** A call far up the chain of `previous`, which saves walking it again. */
  #shortcut: InvocationRecord | undefined
  #args: readonly Argument[] | undefined

  constructor(shell: ShellState, name: Argument, args: readonly Argument[], span: Span) {
    this.#shell = shell
    this.origin = shell.place
    this.fromDisk = shell.context.origin.fromDisk || name.fromDisk === true
    this.#followsDiskText = shell.hasRunDiskText
    this.name = this.#mark(name)
    this.program = programOf(templateOf(name))
    this.start = span.start
    this.end = span.end
    this.#unrevealed = args
    this.#directory = shell.cwd
    this.#time = shell.log.now
    this.#descriptors = shell.descriptors
    this.#process = shell.variables.process
    this.#parent = shell.context.parent
    this.#previous = shell.latestCall.alternatives[0]
  }

  /** The latest call that is on the chain of both. */
  static common(
    first: InvocationRecord | undefined,
    second: InvocationRecord | undefined,
  ): InvocationRecord | undefined {
    const passed: InvocationRecord[] = []
    let [a, b] = [first, second]
    while (a && b && a !== b) {
      if (a.#time > b.#time) [a, b] = [b, a]
      passed.push(b)
      b = b.#shortcut && b.#shortcut.#time >= a.#time ? b.#shortcut : b.#previous
    }
    const common = a && b
    for (const call of passed) call.#shortcut = common
    return common
  }

  get parent(): InvocationRecord | undefined {
    return this.#parent
  }

  get previous(): InvocationRecord | undefined {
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
    const texts = located === ANYTHING ? [ANYTHING] : files.read(located, this.#descriptors, this.#time)
    return texts.map((text) => this.#mark(unknowns.reveal(text)))
  }

  writtenFiles(since?: Invocation): readonly Value[] {
    return this.#shell.files
      .writtenBetween(since instanceof InvocationRecord ? since.#time : 0, this.#time)
      .map(valueOf)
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
