import type { Span } from '../../text/span.ts'
import { normalizePath, programOf } from '../path.ts'
import type { Invocation } from '../resolution.ts'
import { ANYTHING, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf, type Value, valueOf } from '../value.ts'
import type { Descriptors } from './files.ts'
import type { Shell } from './shell.ts'
import { type Process, seenBy } from './variables.ts'

/** Stands between the fields of text from disk that is to be split. No argument can hold it. */
export const FIELD_BREAK = '\0'

/** An invocation. It keeps only the moment at which it starts, and looks up the state of that moment when asked. */
export class Call implements Invocation {
  readonly program: string | undefined
  readonly name: Argument
  readonly start: number
  readonly end: number
  readonly #shell: Shell
  readonly #time: number
  readonly #directory: Template
  readonly #descriptors: Descriptors
  readonly #process: Process
  readonly #unrevealed: readonly Argument[]
  readonly #parent: Call | undefined
  readonly #previous: Call | undefined
  /** A call far up the chain of `previous`, which saves walking it again. */
  #shortcut: Call | undefined
  #args: readonly Argument[] | undefined

  constructor(shell: Shell, name: Argument, args: readonly Argument[], span: Span) {
    this.name = name
    this.program = programOf(templateOf(this.name))
    this.start = span.start
    this.end = span.end
    this.#shell = shell
    this.#unrevealed = args
    this.#directory = shell.cwd
    this.#time = shell.timeline.now
    this.#descriptors = shell.descriptors
    this.#process = shell.variables.process
    this.#parent = shell.context.parent
    this.#previous = shell.latestCall.alternatives[0]
  }

  /** The latest call that is on the chain of both. */
  static common(first: Call | undefined, second: Call | undefined): Call | undefined {
    const passed: Call[] = []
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

  get parent(): Call | undefined {
    return this.#parent
  }

  get previous(): Call | undefined {
    return this.#previous
  }

  get cwd(): Value {
    return valueOf(this.#directory)
  }

  get inheritsInput(): boolean {
    return !this.#descriptors.has(0)
  }

  get args(): readonly Argument[] {
    return (this.#args ??= this.#unrevealed.some((argument) => argument.kind === 'unknown')
      ? this.#unrevealed.flatMap((argument) => this.#reveal(argument))
      : this.#unrevealed)
  }

  env(name: string): readonly Value[] {
    const { variables, timeline, unknowns } = this.#shell
    const cell = variables.table.find(name)
    if (!cell) return []
    return timeline.at(cell, this.#time).flatMap((binding) => {
      const { value, attributes } = seenBy(this.#process, binding)
      return typeof value === 'string' && attributes.includes('x') ? [unknowns.reveal(value)] : []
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
    return texts.map((text) => unknowns.reveal(text))
  }

  writtenFiles(since?: Invocation): readonly Value[] {
    return this.#shell.files.writtenBetween(since instanceof Call ? since.#time : 0, this.#time).map(valueOf)
  }

  toJSON(): object {
    const { program, name, args, cwd, start, end } = this
    return { program, name, args, cwd, start, end }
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
