import { type OptionSpec, type OptionTable, parseOptions } from '../options.ts'
import { launch } from '../run/launch.ts'
import { hasGap } from '../template.ts'
import { type Argument, argumentOf, knownStart, sliceArgument, templateOf, type Value } from '../value.ts'
import { asScript } from './code.ts'
import type { Model, EffectSummary, ProgramRun } from './model.ts'
import { splitItems } from './xargs.ts'

export interface WrapperOption extends OptionSpec {
  readonly role?:
    | 'directory' // its value is where the program runs
    | 'script' // its value is shell text to run
    | 'split' // its value is split into further arguments
    | 'unset' // its value is a variable to remove
    | 'clear' // the program inherits no variables
    | 'direct' // the operands are a program and its arguments, though they are usually shell text
    | 'inert' // nothing is run
}

/** A program that runs another, which its arguments name. */
export interface Wrapper {
  /** Those that take a value or have a role. Any other is taken for a switch. */
  readonly options?: Readonly<Record<string, WrapperOption>>
  /** It runs a program only after one of these, as `uv run` does. An empty one makes them optional. */
  readonly subcommands?: readonly string[]
  /** How many operands stand before the program, such as the duration of `timeout`. */
  readonly operands?: number
  /** The program stands after `--`, and all before that is passed over. */
  readonly afterSeparator?: boolean
  /** `NAME=value` may stand before the program. */
  readonly assignments?: boolean
  /** The operands are joined and given to a shell, or are `never` a program. */
  readonly program?: 'joined' | 'never'
}

const NO_OPTIONS: OptionTable = {}

/** A wrapper can only start one of its arguments, unless it takes shell text in an option or joins its operands. */
export function wrapperEffects({ options = {}, program, afterSeparator }: Wrapper): EffectSummary {
  const takesText = Object.values(options).some(({ role }) => role === 'script' || role === 'split')
  if (afterSeparator) return (args) => (args.some((text) => text === '--' || hasGap(text)) ? { programs: args } : {})
  return (args) => (program || (takesText && args.some((text) => text[0] === '-')) ? undefined : { programs: args })
}

export function unwrap(run: ProgramRun, wrapper: Wrapper): ReturnType<Model> {
  const found = new Map<WrapperOption['role'], Argument[]>()

  /** Takes the options from the front, and returns what follows them. */
  function skipOptions(args: readonly Argument[]): readonly Argument[] {
    const syntax = { stopAtOperand: wrapper.program !== 'never', abbreviations: true }
    const parsed = parseOptions(args, wrapper.options ?? NO_OPTIONS, syntax)
    if (parsed.unrecognized.some((each) => /^--(?:help|version)$/.test(templateOf(each)))) found.set('inert', [])
    const split: Argument[] = []
    for (const { name, value, argument } of parsed.options) {
      const { role } = wrapper.options![name]!
      if (role === 'split' && value)
        for (const item of splitItems(templateOf(value))) split.push(argumentOf(item, value))
      else if (!found.get(role)?.push(value ?? argument)) found.set(role, [value ?? argument])
    }
    if (split.length === 0 || found.has('split')) return parsed.operands
    found.set('split', [])
    return skipOptions([...split, ...parsed.operands])
  }

  let rest = skipOptions(run.args)
  if (wrapper.subcommands) {
    if (rest[0] && wrapper.subcommands.includes(templateOf(rest[0]))) rest = skipOptions(rest.slice(1))
    else if (!wrapper.subcommands.includes('')) return 'unmodelled'
  }
  if (wrapper.operands) rest = skipOptions(rest.slice(wrapper.operands))
  if (wrapper.afterSeparator) {
    const separator = run.args.findIndex((argument) => templateOf(argument) === '--')
    rest = separator === -1 ? [] : run.args.slice(separator + 1)
  }

  const env: Record<string, Value | null> = {}
  for (const name of found.get('unset') ?? []) env[templateOf(name)] = null
  const argv = wrapper.assignments ? takeAssignments(rest, env) : rest
  const context = { env, cwd: found.get('directory')?.at(-1), emptyEnvironment: found.has('clear') }
  const joins = wrapper.program === 'joined' && !found.has('direct') && argv.length > 0
  const script = found.get('script')?.at(-1) ?? (joins ? asScript(argv) : undefined)
  if (found.has('inert') || (!script && (argv.length === 0 || wrapper.program === 'never'))) return 'unmodelled'
  launch(run, script ? { script, ...context } : { argv, ...context })
  // The wrapper itself may fail, as `timeout` does. An unknown status stays that of the program that it runs.
  return typeof run.shell.log.status === 'string' ? 'maybe' : undefined
}

function takeAssignments(args: readonly Argument[], env: Record<string, Value | null>): readonly Argument[] {
  for (const [nth, argument] of args.entries()) {
    const text = knownStart(argument)
    const equals = text.indexOf('=')
    // `env $(cat .env) program` sets variables far more often than it names a program.
    if (text === '-' || (argument.spread && equals === -1 && nth < args.length - 1)) continue
    if (equals < 1) return args.slice(nth)
    env[text.slice(0, equals)] = sliceArgument(argument, equals + 1)
  }
  return []
}
