import { type Invocation, parseOptions } from '../analysis/index.ts'
import { Call, GH_SYNTAX, type Preamble, textOf } from './call.ts'
import { prCreateOptions } from './options/gh.ts'
import { synonyms } from './subcommands.ts'

/** For a program that has no options before its name and does not read git's settings. */
export const plainPreamble = ({ cwd }: Invocation): Preamble => ({ globals: [], directory: cwd, settings: [] })

/** gh takes options before, between and after the two words of a command's name. */
export function readGh(invocation: Invocation): Call {
  const { args } = invocation
  const words = parseOptions(args, prCreateOptions, GH_SYNTAX)
    .operands.filter((operand) => !operand.spread)
    .slice(0, 2)
  const name = ['gh', ...words.flatMap((word) => textOf(word) ?? [])].join(' ')
  const rest = args.filter((arg) => arg.kind === 'unknown' || !words.includes(arg))
  const certain = invocation.program !== undefined
  return new Call(synonyms.get(name) ?? name, invocation, plainPreamble(invocation), rest, certain)
}
