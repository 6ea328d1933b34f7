import { type Argument, type OptionTable, type ParsedOption, type Value } from '../analysis/index.ts'
import type { Call } from '../git/call.ts'
import { optionTables, type TabledName } from '../git/options/index.ts'
import { applyEdits, type Edit } from '../text/edit.ts'
import { contains, type Span } from '../text/span.ts'
import type { FrontEnd } from './front-end.ts'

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
  /** Edits to the source of one string, which keep the rest of the call as it was written. */
  readonly rewrite?: { readonly within: Span; readonly edits: readonly Edit[] }
  /** The arguments of git commands that must succeed first. */
  readonly first?: readonly (readonly (string | Argument)[])[]
}

/** Shell text, or `undefined` for a word that cannot be written: unknown, or from a file that must not be quoted. */
type Word = string | undefined

/** The call as a command to type, with the corrections made. */
export function corrected(
  call: Call,
  corrections: readonly Correction[],
  source: string,
  shell: FrontEnd,
): string | undefined {
  if (corrections.some(({ rewrite }) => rewrite)) return rewritten(call, corrections, source)
  const { options, operands, separator, unrecognized, uncertain } = call.parsed
  const table: OptionTable | undefined = optionTables[call.name as TabledName]
  const unknownWords = new Set(uncertain)
  if (unrecognized.length > 0 || operands.filter((operand) => unknownWords.has(operand)).length < uncertain.length) {
    return undefined
  }

  const assignments = shell.assignmentsBefore?.(call.invocation, source) ?? []
  const unset = corrections.flatMap((correction) => correction.unset ?? [])
  // A variable that was exported earlier cannot be taken out of this command.
  if (!unset.every((variable) => assignments.some(({ name }) => name === variable))) return undefined

  const dropped = new Set(corrections.flatMap(({ drop = [] }) => drop))
  const replaced = new Map(corrections.flatMap(({ replace = [] }) => replace))
  const write = (argument: Argument): Word => {
    const value = replaced.get(argument)
    if (!value && argument.direct) return source.slice(argument.start, argument.end)
    const given = value ?? argument
    return given.kind === 'known' && !given.fromDisk ? shell.quote(given.text) : undefined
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
      ...words.map((word) => (typeof word === 'string' ? shell.quote(word) : write(word))),
    ]),
    [
      ...assignments.filter(({ name }) => !unset.includes(name)).map(({ text }) => text),
      ...prefix,
      ...subcommand,
      ...new Set(corrections.flatMap(({ add = [] }) => add.map(shell.quote))),
      ...options.filter((option) => !dropped.has(option)).flatMap((option) => writeOption(option, table!, write)),
      ...rest,
    ],
  ]
  return commands.flat().includes(undefined) ? undefined : shell.chain(commands.map((words) => words.join(' ')))
}

/** The call's own text with its heredocs, if every edit lies there. */
function rewritten({ invocation }: Call, corrections: readonly Correction[], source: string): string | undefined {
  const rewrites = corrections.flatMap(({ rewrite }) => rewrite ?? [])
  const edits = rewrites.flatMap((rewrite) => rewrite.edits)
  const heredoc = invocation.redirects.findLast(({ operator }) => operator === '<<' || operator === '<<-')?.target
  const isOwn = rewrites.every(({ within }) => contains(invocation, within) || (heredoc && contains(heredoc, within)))
  if (rewrites.length < corrections.length || !isOwn) return undefined
  const editsIn = (range: Span) => edits.filter((edit) => contains(range, edit))
  const edited = (range: Span) => applyEdits(source, editsIn(range), range)
  if (!heredoc) return edited(invocation)
  const delimiter = source.slice(heredoc.end).split('\n', 1)[0]!
  return `${edited(invocation)}\n${edited(heredoc)}${delimiter}`
}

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
