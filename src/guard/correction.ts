import { type Argument, type OptionTable, type ParsedOption, type Value } from '../analysis/index.ts'
import type { Call } from '../git/call.ts'
import { optionTables, type TabledName } from '../git/options/index.ts'
import { parse } from '../syntax/parse.ts'
import { quote } from '../syntax/quote.ts'

/** A change that mends a call. The corrections of every rule that a call breaks are applied together. */
export interface Correction {
  readonly drop?: readonly ParsedOption[]
  /** Words among git's own options. */
  readonly dropGlobals?: readonly Argument[]
  /** A variable that is assigned in front of the command. */
  readonly unset?: string
  readonly add?: readonly string[]
  /** New text for an operand or for the value of an option. */
  readonly replace?: readonly (readonly [Argument, Value])[]
  /** The arguments of git commands that must succeed first. */
  readonly first?: readonly (readonly (string | Argument)[])[]
}

/** Shell text, or `undefined` for a word that cannot be written: unknown, or from a file that must not be quoted. */
type Word = string | undefined

/** The call as a command to type, with the corrections made. */
export function corrected(call: Call, corrections: readonly Correction[], source: string): string | undefined {
  const { options, operands, separator, unrecognized, uncertain } = call.parsed
  const table: OptionTable | undefined = optionTables[call.name as TabledName]
  const unknownWords = new Set(uncertain)
  if (unrecognized.length > 0 || operands.filter((operand) => unknownWords.has(operand)).length < uncertain.length) {
    return undefined
  }

  const dropped = new Set(corrections.flatMap(({ drop = [] }) => drop))
  const replaced = new Map(corrections.flatMap(({ replace = [] }) => replace))
  const write = (argument: Argument): Word => {
    const value = replaced.get(argument)
    return !value && argument.direct ? source.slice(argument.start, argument.end) : literal(value ?? argument)
  }

  const [program, ...subcommand] = call.name.split(' ')
  const droppedGlobals = new Set(corrections.flatMap(({ dropGlobals = [] }) => dropGlobals))
  const prefix = [program, ...call.globals.words.filter((word) => !droppedGlobals.has(word)).map(write)]
  const before = corrections.flatMap(({ first = [] }) => first)
  const rest = operands.map(write)
  if (separator !== undefined) rest.splice(separator, 0, '--')
  const commands = [
    ...before.map((words) => [
      ...prefix,
      ...words.map((word) => (typeof word === 'string' ? quote(word) : write(word))),
    ]),
    [
      ...assignmentsOf(
        call,
        corrections.flatMap(({ unset }) => unset ?? []),
        source,
      ),
      ...prefix,
      ...subcommand,
      ...new Set(corrections.flatMap(({ add = [] }) => add.map(quote))),
      ...options.filter((option) => !dropped.has(option)).flatMap((option) => writeOption(option, table!, write)),
      ...rest,
    ],
  ]
  return commands.flat().includes(undefined) ? undefined : commands.map((words) => words.join(' ')).join(' && ')
}

const literal = (value: Value): Word => (value.kind === 'known' && !value.fromDisk ? quote(value.text) : undefined)

function writeOption(
  { name, negated, value, argument }: ParsedOption,
  table: OptionTable,
  write: (argument: Argument) => Word,
): Word[] {
  const spec = table[name]!
  const long = (argument.kind === 'known' ? argument.text : argument.prefix).startsWith('--')
  const spelling = long ? `--${negated ? `no-${name}`.replace('no-no-', '') : name}` : `-${spec.short}`
  if (!value) return [spelling]
  const text = write(value)
  return spec.value === 'required' ? [spelling, text] : [text && `${spelling}${long ? '=' : ''}${text}`]
}

/** The `A=1` before the name, which the corrected command needs as much as the original did. */
function assignmentsOf({ invocation }: Call, unset: readonly string[], source: string): Word[] {
  const text = invocation.name.direct ? source.slice(invocation.start, invocation.name.end) : ''
  const [command] = parse(text).body
  const assignments = command?.kind === 'command' ? command.assignments : []
  // A variable that was exported earlier cannot be taken out of this command.
  if (!unset.every((variable) => assignments.some(({ name }) => name === variable))) return [undefined]
  return assignments.filter(({ name }) => !unset.includes(name)).map(({ start, end }) => text.slice(start, end))
}
