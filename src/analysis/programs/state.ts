import { answerOf } from '../answer.ts'
import { parseNumber } from '../expand/arithmetic.ts'
import { writeElement } from '../expand/elements.ts'
import { calculatorOf } from '../expand/words.ts'
import { lastOption, parseOptions } from '../options.ts'
import { assign, parseAssignment } from '../run/assignments.ts'
import { fieldsFrom } from '../run/functions.ts'
import { UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, prefixOf } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

const SETTING_LETTERS: Readonly<Record<string, string>> = { a: 'allexport', e: 'errexit', f: 'noglob', n: 'noexec' }
const ZSH_LETTERS: Readonly<Record<string, string>> = { ...SETTING_LETTERS, f: 'norcs', F: 'noglob', y: 'shwordsplit' }
const UNSET_OPTIONS = { functions: { short: 'f' }, variables: { short: 'v' }, reference: { short: 'n' } } as const
const SHOPT_OPTIONS = { set: { short: 's' }, unset: { short: 'u' }, other: { short: 'opq' } } as const

export interface ShellFlags {
  /** Each option that was named, and whether it was turned on. An unlisted letter is its own name. */
  readonly settings: ReadonlyMap<string, boolean>
  readonly operands: readonly Argument[]
  /** The options ended with `--`. */
  readonly separated: boolean
}

/** Reads the options of `set` and of a shell, whose `+x` and clustered `-euo pipefail` no other program has. */
export function parseShellFlags(args: readonly Argument[], isZsh: boolean): ShellFlags {
  const names = isZsh ? ZSH_LETTERS : SETTING_LETTERS
  const settings = new Map<string, boolean>()
  let next = 0
  while (next < args.length) {
    const text = templateOf(args[next]!)
    if (!/^[-+]/.test(text)) break
    next++
    if (text === '--' || text === '-') return { settings, operands: args.slice(next), separated: true }
    if (text === '--rcfile' || text === '--init-file') next++
    for (const letter of text.startsWith('--') ? [text] : text.slice(1)) {
      const named = letter === 'o' || letter === 'O' ? args[next++] : undefined
      settings.set(named ? templateOf(named) : (names[letter] ?? letter), text[0] === '-')
    }
  }
  return { settings, operands: args.slice(next), separated: false }
}

const set: Model = ({ shell, args }) => {
  const { settings, operands, separated } = parseShellFlags(args, shell.isZsh)
  if (settings.has('A') && operands[0]) {
    assign(shell, { name: templateOf(operands[0]) }, fieldsFrom(operands.slice(1)))
    return 'yes'
  }
  for (const [setting, on] of settings) shell.turn(setting, on)
  if (separated || operands.length > 0) shell.log.set(shell.positional, fieldsFrom(operands))
  return args.length > 0 ? 'yes' : 'unmodelled'
}

const shopt: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, SHOPT_OPTIONS)
  const on = lastOption(parsed, 'set') !== undefined
  if (!on && !lastOption(parsed, 'unset')) return 'unmodelled'
  for (const name of parsed.operands) shell.turn(templateOf(name), on)
  return 'yes'
}

const shift: Model = ({ shell, args: [argument] }) => {
  const count = argument ? parseNumber(templateOf(argument)) : 1
  const fields = shell.parameters
  const spread = fields.findIndex((field) => field.spread)
  if (Number.isNaN(count) || (spread !== -1 && spread < count)) {
    shell.log.set(shell.positional, fields.length === 1 ? fields : UNKNOWN_FIELDS)
    return 'maybe'
  }
  if (count <= fields.length) shell.log.set(shell.positional, fields.slice(count))
  return answerOf(count <= fields.length)
}

const unset: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, UNSET_OPTIONS)
  for (const text of parsed.operands.map(templateOf)) {
    const { name = '', subscript } = parseAssignment(text) ?? {}
    const isFunction =
      !lastOption(parsed, 'variables') && shell.rare.functions.find(text) && !shell.variables.table.find(text)
    if (lastOption(parsed, 'functions') || isFunction) shell.log.set(shell.rare.functions.cell(text), undefined)
    else if (lastOption(parsed, 'reference')) shell.variables.reset(name, undefined)
    else if (subscript === undefined) shell.variables.unset(name)
    else writeElement(shell, name, calculatorOf(shell).keyOf(name, subscript))
  }
  return 'yes'
}

/** Takes one option at a time, as Bash does, when the arguments are known and none is a cluster. */
const getopts: Model = ({ shell, args: [letters, variable, ...given] }) => {
  if (!letters || !variable) return 'no'
  const { variables } = shell
  const name = templateOf(variable)
  const fields = given.length > 0 ? fieldsFrom(given) : shell.parameters
  const index =
    variables.get('OPTIND').opaque && !shell.context.loop?.exit.reached
      ? 1
      : parseNumber(variables.text('OPTIND') ?? '1')
  const text = fields[index - 1]?.text ?? ''
  const [, letter = '', attached = ''] = /^-(\w)(.*)$/s.exec(text) ?? []
  const takesValue = templateOf(letters).includes(`${letter}:`)
  const unclear =
    Number.isNaN(index) ||
    fields.slice(0, index + 1).some(({ spread }) => spread) ||
    (prefixOf(text) === '' && text !== '')
  if (unclear || (letter !== '' && attached !== '' && !takesValue)) {
    for (const each of [name, 'OPTARG']) variables.forget(each)
    variables.set('OPTIND', ANYTHING)
    return 'maybe'
  }
  const used = letter === '' ? Number(text === '--') : takesValue && attached === '' ? 2 : 1
  variables.set('OPTIND', String(index + used))
  variables.set(name, letter !== '' && templateOf(letters).includes(letter) ? letter : '?')
  variables.set('OPTARG', used === 2 ? (fields[index]?.text ?? '') : attached)
  return answerOf(letter !== '')
}

export const STATE_BUILTINS: Models = { set, shopt, shift, unset, getopts }
