import { beginsWith, type Template } from './template.ts'
import { type Argument, knownStart, sliceArgument, templateOf } from './value.ts'

export interface OptionSpec {
  /** Its one-letter forms: `'rR'` for both `-r` and `-R`. */
  readonly short?: string
  /** `attached` takes a value only within the same argument, as `--signed=no` or `-uno`. The default is `none`. */
  readonly value?: 'none' | 'required' | 'attached'
  /** The key only names the option: there is no `--key`. */
  readonly shortOnly?: boolean
}

/** Options by their long name, without the dashes. */
export type OptionTable<Name extends string = string> = Readonly<Record<Name, OptionSpec>>

export interface OptionSyntax {
  /** A unique prefix of a long name will do, as in Git and GNU programs. */
  readonly abbreviations?: boolean
  /** `--no-x` negates `x`, and `--x` negates a listed `no-x`, as in Git. */
  readonly negation?: boolean
  /** Options end at the first operand, as they do for a program that runs another. */
  readonly stopAtOperand?: boolean
  /** `-t=x` gives `x` and not `=x`, and `-d=false` gives a switch a value, as in gh. */
  readonly shortEquals?: boolean
}

export interface ParsedOption<Name extends string = string> {
  readonly name: Name
  readonly negated: boolean
  /** Absent when none was given, even if one is required. */
  readonly value: Argument | undefined
  /** The argument that names the option, which for a short one may be a whole cluster. */
  readonly argument: Argument
}

export interface ParsedArguments<Name extends string = string> {
  /** In the order given, repeats included. */
  readonly options: readonly ParsedOption<Name>[]
  readonly operands: readonly Argument[]
  /** How many operands stand before `--`, when there is one. */
  readonly separator: number | undefined
  /** Options that are not in the table, or are ambiguous. */
  readonly unrecognized: readonly Argument[]
  /** Unknown arguments that may be or hold further options. Those with no known `-` are among the operands too. */
  readonly uncertain: readonly Argument[]
}

/** Reads clusters, `=`, `--no-`, abbreviations and `--`, so that a value is never mistaken for an option. */
export function parseOptions<Name extends string>(
  args: readonly Argument[],
  table: OptionTable<Name>,
  syntax: OptionSyntax = {},
): ParsedArguments<Name> {
  const spellings = spellingsOf(table)
  const options: ParsedOption<Name>[] = []
  const operands: Argument[] = []
  const unrecognized: Argument[] = []
  const uncertain: Argument[] = []
  let separator: number | undefined
  let next = 0

  function readLong(argument: Argument, text: string): void {
    const equals = text.indexOf('=')
    if (equals === -1 && argument.kind === 'unknown') return void uncertain.push(argument)
    const found = findLong(text.slice(2, equals === -1 ? undefined : equals), spellings, syntax)
    if (!found) return void unrecognized.push(argument)
    const takesNext = !found.negated && table[found.name].value === 'required'
    const value = equals !== -1 ? sliceArgument(argument, equals + 1) : takesNext ? args[next++] : undefined
    options.push({ name: found.name, negated: found.negated, value, argument })
  }

  function readCluster(argument: Argument, text: string): void {
    for (let at = 1; at < text.length; at++) {
      const name = spellings.short.get(text[at]!)
      if (name === undefined) {
        if (unrecognized.at(-1) !== argument) unrecognized.push(argument)
        continue
      }
      const takes = table[name].value ?? 'none'
      const hasEquals = syntax.shortEquals && text[at + 1] === '=' && continuesAfter(argument, at + 2)
      let value: Argument | undefined
      if (hasEquals) value = sliceArgument(argument, at + 2)
      else if (takes !== 'none' && continuesAfter(argument, at + 1)) value = sliceArgument(argument, at + 1)
      else if (takes === 'required') value = args[next++]
      options.push({ name, negated: false, value, argument })
      if (value) return
    }
    if (argument.kind === 'unknown') uncertain.push(argument)
  }

  while (next < args.length) {
    const argument = args[next++]!
    const text = knownStart(argument)
    if (argument.kind === 'known' && text === '--') {
      separator = operands.length
      break
    }
    if (beginsWith(text, '--')) readLong(argument, text)
    else if (beginsWith(text, '-') && continuesAfter(argument, 1)) readCluster(argument, text)
    else {
      if (argument.spread || (argument.kind === 'unknown' && text === '')) uncertain.push(argument)
      operands.push(argument)
      if (syntax.stopAtOperand) break
    }
  }
  return {
    options,
    operands: next < args.length ? operands.concat(args.slice(next)) : operands,
    separator,
    unrecognized,
    uncertain,
  }
}

/** The last use of an option, unless that use negates it. */
export function lastOption<Name extends string>(
  parsed: ParsedArguments<Name>,
  name: NoInfer<Name>,
): ParsedOption<Name> | undefined {
  const last = parsed.options.findLast((option) => option.name === name)
  return last?.negated ? undefined : last
}

/** The text that the last use of an option gives. */
export function optionText<Name extends string>(
  parsed: ParsedArguments<Name>,
  name: NoInfer<Name>,
): Template | undefined {
  const value = lastOption(parsed, name)?.value
  return value && templateOf(value)
}

const continuesAfter = (argument: Argument, offset: number): boolean =>
  argument.kind === 'unknown' || argument.text.length > offset

interface LongSpelling<Name> {
  readonly name: Name
  readonly negated: boolean
}

interface Spellings<Name> {
  readonly short: ReadonlyMap<string, Name>
  readonly long: ReadonlyMap<string, LongSpelling<Name>>
}

const spellingsByTable = new WeakMap<OptionTable, Spellings<string>>()

function spellingsOf<Name extends string>(table: OptionTable<Name>): Spellings<Name> {
  const cached = spellingsByTable.get(table)
  if (cached) return cached as Spellings<Name>
  const short = new Map<string, Name>()
  const long = new Map<string, LongSpelling<Name>>()
  for (const name of Object.keys(table) as Name[]) {
    for (const letter of table[name].short ?? '') short.set(letter, name)
    if (table[name].shortOnly) continue
    long.set(name, { name, negated: false })
    const opposite = name.startsWith('no-') ? name.slice('no-'.length) : `no-${name}`
    if (!long.has(opposite)) long.set(opposite, { name, negated: true })
  }
  spellingsByTable.set(table, { short, long })
  return { short, long }
}

function findLong<Name>(given: string, { long }: Spellings<Name>, syntax: OptionSyntax) {
  const allowed = (spelling: LongSpelling<Name>) => syntax.negation || !spelling.negated
  const exact = long.get(given)
  if (exact && allowed(exact)) return exact
  if (!syntax.abbreviations) return undefined
  const fitting = [...long.keys()].filter((text) => text.startsWith(given) && allowed(long.get(text)!))
  return fitting.length === 1 ? long.get(fitting[0]!) : undefined
}
