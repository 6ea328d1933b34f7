import { lastOption, optionText, parseOptions } from '../options.ts'
import { programOf } from '../path.ts'
import { fieldsFrom, inFrame } from '../run/functions.ts'
import { launch } from '../run/launch.ts'
import { inSubshell, runScript } from '../run/subshell.ts'
import { scriptOnDisk, sourceScript } from '../scripts/bourne.ts'
import { scriptBehind } from '../scripts/on-disk.ts'
import { CellTable, OPTIONAL } from '../state/cell.ts'
import type { StoredCode } from '../state/context.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Argument, argumentOf, knownStart, sliceArgument, templateOf } from '../value.ts'
import { joinArguments, type Model, type Models, type ProgramRun } from './model.ts'
import { which } from './printers.ts'
import { writtenScript } from './shells.ts'

const FIRST_OPERAND = { stopAtOperand: true }
const COMMAND_OPTIONS = { describe: { short: 'vV' }, path: { short: 'p' } } as const
const EXEC_OPTIONS = { name: { short: 'a', value: 'required' }, empty: { short: 'c' }, login: { short: 'l' } } as const
const SOURCE_OPTIONS = { path: { short: 'p', value: 'required' } } as const
const HASH_OPTIONS = { path: { short: 'p', value: 'required' }, reset: { short: 'r' } } as const

const withoutSeparator = (args: readonly Argument[]) => (args[0] && templateOf(args[0]) === '--' ? args.slice(1) : args)

/** One argument that holds all of `args`, which must not be empty. */
export const asScript = (args: readonly Argument[]): Argument =>
  argumentOf(joinArguments(args), { start: args[0]!.start, end: Math.max(args[0]!.end, args.at(-1)!.end) })

const evaluate: Model = (run) => {
  const { shell, call, args } = run
  const words = withoutSeparator(args)
  if (words.length === 0) return 'yes'
  const stored = scriptBehind(shell, templateOf(words[0]!))
  if (stored && sourceScript(run, stored)) return 'maybe'
  return shell.within({ parent: call }, () => runScript(shell, asScript(words)))
}

const source: Model = (run) => {
  const { shell, call } = run
  const parsed = parseOptions(run.args, SOURCE_OPTIONS, FIRST_OPERAND)
  const [file, ...rest] = parsed.operands
  const name = file && searchPath(run, templateOf(file), optionText(parsed, 'path'))
  const fields = rest.length > 0 ? fieldsFrom(rest) : undefined
  const stored = name && scriptOnDisk(run, name)
  if (stored && sourceScript(run, stored, fields)) return 'maybe'
  const script = name && writtenScript(run, name)
  if (!script) {
    shell.variables.widenAll()
    return 'unmodelled'
  }
  return inFrame(shell, undefined, fields, () => shell.within({ parent: call }, () => runScript(shell, script)))
}

/** `source -p a:b name`, since Bash 5.3. */
function searchPath({ shell }: ProgramRun, name: string, path: string | undefined): string {
  const folders = path && !name.includes('/') ? path.split(':') : []
  shell.budget.spendOnItems(folders.length)
  const candidates = folders.map((folder) => `${folder || '.'}/${name}`)
  return candidates.find((each) => shell.files.written(shell.locate(each))) ?? name
}

/** Runs a builtin or program in the present shell, passing over any function of that name. */
function startInPlace({ shell, call }: ProgramRun, argv: readonly Argument[]): void {
  shell.status = 'yes'
  if (!argv[0]) return
  const span = { start: argv[0].start, end: call.end }
  shell.descend()
  shell.within({ parent: call }, () => shell.start(argv, span))
  shell.nesting--
}

const command: Model = (run) => {
  const parsed = parseOptions(run.args, COMMAND_OPTIONS, FIRST_OPERAND)
  return lastOption(parsed, 'describe') ? which(run) : startInPlace(run, parsed.operands)
}

const exec: Model = (run) => {
  const parsed = parseOptions(run.args, EXEC_OPTIONS, FIRST_OPERAND)
  launch(run, { argv: parsed.operands, emptyEnvironment: lastOption(parsed, 'empty') !== undefined })
  if (parsed.operands.every((operand) => operand.spread)) return 'maybe'
  return run.shell.context.subshell.exit.jump()
}

const trap: Model = ({ shell, args }) => {
  const words = withoutSeparator(args)
  const [code] = words
  if (!code || /^-[lp]/.test(templateOf(code))) return 'unmodelled'
  const resets = words.length === 1 || templateOf(code) === '-'
  const { subshell, origin } = shell.context
  const signals = words
    .slice(words.length === 1 ? 0 : 1)
    .map((word) => templateOf(word).toUpperCase().replace(/^0$/, 'EXIT'))
  for (const signal of signals) {
    subshell.traps ??= new CellTable<StoredCode | undefined>(OPTIONAL)
    shell.log.set(subshell.traps.cell(signal), resets ? undefined : { code, origin, place: shell.place })
  }
  // The next command may already set off one of these, even if the trap is gone by the end.
  if (!resets && signals.some((signal) => /^(?:ERR|DEBUG|RETURN)$/.test(signal)))
    shell.maybeRun(() => inSubshell(shell, () => runScript(shell, code)))
  return 'yes'
}

/** Gives a name a meaning of its own in the present process, or with none takes that away. */
function define<T>(shell: ShellState, table: CellTable<T | undefined>, name: string, meaning?: T): void {
  shell.rare.ownPrograms.add(programOf(name))
  shell.log.set(table.cell(shell.ownKey(name)), meaning)
}

function clear<T>(shell: ShellState, table: CellTable<T | undefined>): void {
  shell.budget.spendOnItems(table.names().length)
  for (const key of table.names()) shell.log.set(table.cell(key), undefined)
}

const alias: Model = ({ shell, args }) => {
  for (const argument of args) {
    const name = /^[^=]*(?==)/.exec(knownStart(argument))?.[0]
    if (name === undefined) continue
    const code = sliceArgument(argument, name.length + 1)
    define(shell, shell.rare.aliases, name, { code, origin: shell.context.origin })
  }
  return 'maybe'
}

const unalias: Model = ({ shell, args }) => {
  for (const name of args.map(templateOf)) {
    if (name === '-a') clear(shell, shell.rare.aliases)
    else define(shell, shell.rare.aliases, name)
  }
  return 'maybe'
}

const hash: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, HASH_OPTIONS)
  if (lastOption(parsed, 'reset')) clear(shell, shell.rare.hashed)
  for (const name of parsed.operands) define(shell, shell.rare.hashed, templateOf(name), optionText(parsed, 'path'))
  return 'maybe'
}

/** The builtins that run code or store it for later. */
export const CODE_BUILTINS: Models = {
  eval: evaluate,
  source,
  '.': source,
  builtin: (run) => startInPlace(run, withoutSeparator(run.args)),
  command,
  exec,
  trap,
  alias,
  unalias,
  hash,
}
