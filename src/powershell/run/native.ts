import { programOf } from '../../analysis/path.ts'
import { ANYTHING, type Template } from '../../analysis/template.ts'
import { type Argument, argumentOf, templateOf } from '../../analysis/value.ts'
import { expandPercents } from '../programs/cmd-syntax.ts'
import { legacySpelling, splitCommandLine } from '../programs/command-line.ts'
import type { GivenArgument } from './binding.ts'
import { patternArgument, withHome } from './paths.ts'
import { argumentFor, withStreams } from './programs.ts'
import type { PsSession, Use } from './session.ts'
import { is, isList, itemsOf, type PsValue } from './values.ts'

/** Builtins of Bash that are no programs, so that PowerShell does not find them. */
const BASH_ONLY = new Set(
  'alias builtin command declare eval exec export let local read readonly shift source unset'.split(' '),
)
const SHIM = /\.(?:cmd|bat)$/i
/** `src\app.ts` or `.\docs\`, which Git for Windows reads as it would with forward slashes. */
const WINDOWS_PATH = /^(?!-)(?:[a-z]:)?[^\s:^$|()+]*\\[^\s:^$|()+]*$/i

/** Starts a program, with its arguments as it would receive them. */
export function runNative(session: PsSession, written: Template, use: Use): void {
  const { shell } = session
  if (BASH_ONLY.has(written)) return void (shell.status = 'maybe')
  const name = withHome(shell, written).replaceAll('\\', '/').replace(SHIM, '')
  const program = programOf(name)
  // cmd reads the line itself, quotes and all.
  const isLegacy = program !== 'cmd' && (SHIM.test(written) || passesLegacy(session))
  let args = use.args.flatMap((given) =>
    nativeArguments(session, isLegacy && given.value === null ? { ...given, value: '' } : given, program),
  )
  if (isLegacy) args = throughCommandLine(args)
  if (program === 'git') args = args.map(withForwardSlashes)
  const argv = [argumentOf(name, use.name, false, shell.context.origin.isOutermost), ...args]
  withStreams(session, use.input, () => shell.start(argv, use))
}

function passesLegacy(session: PsSession): boolean {
  const preference = session.variables.find('psnativecommandargumentpassing')
  return session.edition === 'desktop' || /^legacy$/i.test(session.text(preference?.alternatives[0]))
}

/** Before 7.3, an empty argument is lost, and a quote in one is read as quoting by the program. */
function throughCommandLine(args: readonly Argument[]): Argument[] {
  const first = args.findIndex((argument) => templateOf(argument).includes('"'))
  const whole = args.slice(0, first === -1 ? undefined : first).filter((argument) => templateOf(argument) !== '')
  if (first === -1) return whole
  const span = { start: args[first]!.start, end: args.at(-1)!.end }
  const line = args.slice(first).map((argument) => legacySpelling(templateOf(argument)))
  return [...whole, ...splitCommandLine(line.join(' ')).map((text) => argumentOf(text, span))]
}

function withForwardSlashes(argument: Argument): Argument {
  const text = templateOf(argument)
  if (text.length > 1024 || !text.includes('\\') || !WINDOWS_PATH.test(text)) return argument
  return argumentOf(text.replaceAll('\\', '/'), argument, argument.spread, argument.direct)
}

function nativeArguments(session: PsSession, given: GivenArgument, program: string | undefined): Argument[] {
  const { shell } = session
  const { flag, value, node } = given
  const { origin } = shell.context
  const direct = node !== undefined && origin.isOutermost
  const written = node && origin.text.slice(node.start, node.end)
  if (value === undefined) return [argumentOf(flag!, given, false, direct)]
  if (node?.kind === 'verbatim') {
    return splitCommandLine(expandPercents(shell, node.text)).map((text) => argumentOf(text, given))
  }
  // PowerShell passes `a,b` as it is written, and `a, b` as two arguments with the comma on the first.
  const isBareList =
    node?.kind === 'list' && node.items.every((item) => item.kind === 'number' || (item.kind === 'text' && item.bare))
  if (isBareList) return written!.split(/\s+/).map((text) => argumentOf(text, given))

  const items = session.bounded(itemsOf(value).flatMap((item): PsValue => (isList(item) ? ANYTHING : item)))
  const isBare = (node?.kind === 'text' || node?.kind === 'expandable') && node.bare
  const args = items.flatMap((item) => {
    if (item === null) return []
    if (is('block', item)) return blockArguments(session.text(item), program).map((text) => argumentOf(text, given))
    if (!isBare) return argumentFor(session, item, given, direct && items.length === 1)
    const text = withHome(shell, session.text(item))
    // A bare `*` picks files for most programs. Git matches patterns itself.
    return program !== 'git' && text.includes('*') && !text.includes('\\')
      ? patternArgument(text, given)
      : argumentOf(text, given, false, direct)
  })
  if (flag === undefined) return args
  if (/^\s/.test(written?.slice(flag.length) ?? '')) return [argumentOf(flag, given), ...args]
  return args.map((argument) => argumentOf(flag + templateOf(argument), given, false, argument.direct))
}

/** A script block is taken for a command to another PowerShell. That is why a bare `stash@{0}` never reaches git. */
const blockArguments = (code: Template, program: string | undefined): Template[] =>
  program === 'pwsh' || program === 'powershell' ? ['-Command', code] : ['-encodedCommand', ANYTHING]
