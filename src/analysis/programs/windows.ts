import { launch } from '../run/launch.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

/** Git Bash turns a lone `/c` into a path, so people write `//c`. */
const RUN_SWITCH = /^\/{1,2}[ck]$/i
const TOKENS = /[&|]+|(?:"[^"]*"?|\^[^]|[^\s&|"^])+/g

/** `cmd /c` joins its arguments into one line, which it splits at `&` and `|` and then at blanks. */
const cmd: Model = (run) => {
  const line = run.args.slice(run.args.findIndex((argument) => RUN_SWITCH.test(templateOf(argument))) + 1)
  if (line.length === run.args.length) return 'unmodelled'
  const commands: Argument[][] = [[]]
  for (const argument of line) {
    const text = templateOf(argument)
    // Among several arguments, one with a blank reaches cmd between quotes.
    const tokens = line.length > 1 && /\s/.test(text) ? [`"${text}"`] : (text.match(TOKENS) ?? [])
    for (const token of tokens) {
      if (/^[&|]/.test(token)) commands.push([])
      else commands.at(-1)!.push(argumentOf(token.replace(/"([^"]*)"?|\^([^])/g, '$1$2'), argument, argument.spread))
    }
  }
  let cwd: Argument | undefined
  for (const argv of commands) {
    const name = argv[0] && templateOf(argv[0]).toLowerCase()
    if (name === 'cd') cwd = argv.at(-1)
    else launch(run, { argv: name === 'call' ? argv.slice(1) : argv, cwd })
  }
  return 'maybe'
}

export const WINDOWS_SHELLS: Models = { cmd }
