import {
  type Answer,
  type Argument,
  type Invocation,
  type OptionTable,
  type ParsedArguments,
  type ParsedOption,
  parseOptions,
  templateOf,
  type Value,
} from '../analysis/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { type OptionOf, optionTables, type TabledName } from './options/index.ts'
import { guardedPrograms } from './programs.ts'
import type { Setting } from './workspace.ts'

/** What git's own options and its environment settle before the subcommand. */
export interface GlobalOptions {
  /** Git's own options, such as `-C app`. */
  readonly words: readonly Argument[]
  /** Where the program acts, after any `-C`. */
  readonly directory: Value
  readonly gitDir?: Value
  readonly workTree?: Value
  /** From `-c` and the environment, weakest first. */
  readonly settings: readonly Setting<Value>[]
}

/** For a program that has no options before its subcommand, and does not read git's settings. */
export const withoutGlobals = ({ cwd }: Invocation): GlobalOptions => ({ words: [], directory: cwd, settings: [] })

const NO_OPTIONS: OptionTable = {}
const GIT_HELP = /^(--help(-all)?$|-[^-]*h)/

/** An invocation under its full name, such as `git stash drop`, with aliases expanded and options read. */
export class Call<Name extends string = string, Option extends string = OptionOf<Name>> {
  readonly name: Name
  readonly invocation: Invocation
  readonly globals: GlobalOptions
  /** The arguments after the name. */
  readonly args: readonly Argument[]
  readonly parsed: ParsedArguments<Option>
  /** False when the program or subcommand is unknown, as in `$GIT push`, so that the call only may be this one. */
  readonly certain: boolean
  readonly #table: OptionTable
  readonly #uses = new Map<string, ParsedOption[]>()

  constructor(name: Name, invocation: Invocation, globals: GlobalOptions, args: readonly Argument[], certain = true) {
    const table: OptionTable = Object.hasOwn(optionTables, name) ? optionTables[name as TabledName] : NO_OPTIONS
    const syntax = guardedPrograms[name.split(' ', 1)[0]!]?.syntax
    this.#table = table
    this.name = name
    this.invocation = invocation
    this.globals = globals
    this.args = args
    this.parsed = parseOptions(args, table, syntax) as ParsedArguments<Option>
    this.certain = certain
    for (const option of this.parsed.options) {
      if (option.negated) this.#uses.delete(option.name)
      else getOrInsert(this.#uses, option.name, () => []).push(option)
    }
  }

  get operands(): readonly Argument[] {
    return this.parsed.operands
  }

  /** The call's own redirects, and those of the compound commands and wrappers around it. */
  get redirects(): Invocation['redirects'] {
    return this.invocation.redirects
  }

  /** The call only prints help, or says what it would do. */
  get isDryRun(): boolean {
    const call = this as Call
    if (call.has('dry-run', 'help')) return true
    if (call.name === 'git commit' && call.has('short', 'porcelain', 'long', 'null')) return true
    return call.name.startsWith('git ') && call.parsed.unrecognized.some((arg) => GIT_HELP.test(textOf(arg) ?? ''))
  }

  is<Other extends string>(name: Other): this is Call<Other> {
    return (this.name as string) === name
  }

  /** The use of an option that counts: the last, unless it is negated. */
  option(name: Option): ParsedOption | undefined {
    return this.uses(name).at(-1)
  }

  /** Every use of an option since it was last negated. */
  uses(name: Option): readonly ParsedOption[] {
    return this.#uses.get(name) ?? []
  }

  /** Whether any of these switches is on. For one that the command's table does not list, only its spelling counts. */
  has(...names: Option[]): boolean {
    return names.some((name) => {
      const option = this.option(name) ?? this.parsed.options.findLast((each) => this.#table[each.name]!.short === name)
      if (!option) return this.parsed.unrecognized.some((arg) => spells(templateOf(arg), name))
      // gh reads `--draft=false` as off.
      return !option.negated && !(this.name.startsWith('gh ') && /^(false|f|0)$/i.test(textOf(option.value) ?? ''))
    })
  }

  /** `has`, with `maybe` when an unknown argument such as `$FLAGS` could hold the switch. */
  flag(name: Option): Answer {
    if (this.has(name)) return 'yes'
    return this.parsed.uncertain.length > 0 ? 'maybe' : 'no'
  }
}

function spells(text: string, name: string): boolean {
  if (name.length === 1) return /^-[a-z\d]+$/i.test(text) && text.includes(name)
  const [option, value] = text.split('=', 2)
  // Go programs, such as terraform, take long options with one dash.
  return (option === `--${name}` || option === `-${name}`) && value !== 'false'
}

/** A name's words are joined by spaces, so a word must hold none: `git "push origin"` is not `git push`. */
export const nameWord = (word: string): string => word.replaceAll(' ', '_')

/** A union with one member for each name, so that a switch on `name` narrows it. */
export type CallNamed<Name extends string> = Name extends string ? Call<Name> : never

export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === 'known' ? value.text : undefined
