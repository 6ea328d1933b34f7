import { launch } from '../run/launch.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

/** As much of a foreign shell's syntax as tells which programs a plain line runs. */
interface Dialect {
  /** The switch after which all arguments are joined into one line. */
  readonly runSwitch: RegExp
  /** Separators, and words. */
  readonly tokens: RegExp
  /** In each match, one group is the text that remains. */
  readonly quoting: RegExp
}

const CMD: Dialect = {
  // Git Bash turns a lone `/c` into a path, so people write `//c`.
  runSwitch: /^\/{1,2}[ck]$/i,
  tokens: /[&|]+|(?:"[^"]*"?|\^[^]|[^\s&|"^])+/g,
  quoting: /"([^"]*)"?|\^([^])()/g,
}

const POWERSHELL: Dialect = {
  runSwitch: /^-c(?:ommand)?$/i,
  tokens: /[&|;\n]+|(?:"[^"]*"?|'[^']*'?|`[^]|[^\s&|;"'`])+/g,
  quoting: /"([^"]*)"?|'([^']*)'?|`([^])/g,
}

function commandsOf(line: readonly Argument[], dialect: Dialect): Argument[][] {
  const commands: Argument[][] = [[]]
  for (const argument of line) {
    const text = templateOf(argument)
    // Among several arguments, one with a blank arrives between quotes.
    const tokens = line.length > 1 && /\s/.test(text) ? [`"${text}"`] : (text.match(dialect.tokens) ?? [])
    for (const token of tokens) {
      if (/^[&|;\n]+$/.test(token)) commands.push([])
      else commands.at(-1)!.push(argumentOf(token.replace(dialect.quoting, '$1$2$3'), argument, argument.spread))
    }
  }
  return commands
}

function foreignShell(dialect: Dialect): Model {
  return (run) => {
    const start = run.args.findIndex((argument) => dialect.runSwitch.test(templateOf(argument))) + 1
    if (start === 0) return 'unmodelled'
    let cwd: Argument | undefined
    for (const argv of commandsOf(run.args.slice(start), dialect)) {
      const name = argv[0] && templateOf(argv[0]).toLowerCase()
      if (name === 'cd') cwd = argv.at(-1)
      else launch(run, { argv: name === 'call' ? argv.slice(1) : argv, cwd })
    }
    return 'maybe'
  }
}

export const WINDOWS_SHELLS: Models = {
  cmd: foreignShell(CMD),
  powershell: foreignShell(POWERSHELL),
  pwsh: foreignShell(POWERSHELL),
}
