// The analysis is an abstract interpreter. It runs a script on sets of partly known strings, follows every branch that
// may be taken, and joins the states where paths meet. docs/architecture.md explains the parts.
import { parse } from '../syntax/parse.ts'
import type { Span } from '../text/span.ts'
import { LimitError, LIMITS } from './budget.ts'
import type { ExceededLimit, Resolution, ResolveOptions } from './resolution.ts'
import { runFunction } from './run/functions.ts'
import { summariseFrom, postpone } from './run/summarise.ts'
import { start } from './run/start.ts'
import { runStatements } from './run/statements.ts'
import { checkParserLimit, finishShell, inSubshell } from './run/subshell.ts'
import { mayRun, programsThatMatter } from './prefilter.ts'
import { type Interpreter, ShellState } from './state/shell-state.ts'
import { UNKNOWN_FIELDS } from './state/variables.ts'

const NOTHING: Resolution = { invocations: [], unreadable: [], exceeded: undefined }

const INTERPRETER: Interpreter = { run: runStatements, start, postpone }

/** Works out which programs a script may run, with which arguments, input, environment and directory. Runs nothing. */
export function resolve(source: string, options: ResolveOptions = {}): Resolution {
  if (source.length > LIMITS.size) return tooLarge(source)
  // A tree with errors may have blocks that the parser closed, of which the shell would run nothing.
  const { script: given, dialect } = options
  const script = given?.errors.length === 0 ? given : parse(source, { dialect, strict: true })
  const programs = programsThatMatter(options)
  if (programs && !mayRun(script, programs, undefined, options.scripts !== undefined)) return NOTHING
  return interpret(source, options, (shell, runAt) => {
    for (let nth = 0; nth < script.body.length; nth++) {
      nth += summariseFrom(shell, script.body, nth)
      const statement = script.body[nth]!
      runAt(statement, () => shell.run([statement]))
    }
    checkParserLimit(script)
  })
}

export const tooLarge = (source: string): Resolution => ({
  ...NOTHING,
  exceeded: { name: 'size', maximum: LIMITS.size, start: 0, end: source.length },
})

/** Runs one top-level statement, with its own share of fuel. */
type RunAt = (span: Span, action: () => void) => void

/** Sets up a shell, lets a front end run its top-level statements on it, and gathers what was found. */
export function interpret(
  source: string,
  options: ResolveOptions,
  runScript: (shell: ShellState, runAt: RunAt) => void,
): Resolution {
  const shell = new ShellState(source, options, INTERPRETER)
  const whole = shell.context.origin.span
  let place = whole
  let exceeded: ExceededLimit | undefined
  const runAt: RunAt = (span, action) => {
    place = span
    shell.budget.refuel(span)
    shell.paths.explore({ kind: 'command' }, action)
  }

  try {
    runScript(shell, (span, action) => {
      runAt(span, action)
      // The statement may have changed what a function does. Uncalled functions, below, all start from one state.
      shell.callsWithoutFuel = undefined
    })
    place = whole
    if (shell.context.subshell.traps || options.uncalledFunctions)
      shell.paths.explore({ kind: 'command' }, () => finishShell(shell))
    for (const definition of options.uncalledFunctions ? shell.rare.definitions.values() : []) {
      if (definition === 'called') continue
      runAt(definition.origin.offset === 0 ? definition.body : definition.origin.span, () =>
        inSubshell(shell, () => runFunction(shell, '', definition, UNKNOWN_FIELDS)),
      )
    }
    for (const action of shell.afterUnwinding) action()
  } catch (error) {
    if (!(error instanceof LimitError)) throw error
    exceeded = { name: error.limit, maximum: error.maximum, start: place.start, end: place.end }
  }
  return { invocations: shell.calls, unreadable: shell.unreadable, exceeded }
}
