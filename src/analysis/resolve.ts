import type { Script } from '../syntax/nodes/index.ts'
import { parse } from '../syntax/parse.ts'
import type { Span } from '../text/span.ts'
import { LimitError, LIMITS } from './budget.ts'
import type { ExceededLimit, Resolution, ResolveOptions } from './resolution.ts'
import { runFunction } from './run/functions.ts'
import { skimFrom } from './run/skimming.ts'
import { withStackRoom } from './run/stack.ts'
import { start } from './run/start.ts'
import { runStatements } from './run/statements.ts'
import { checkParserLimit, finishShell, inSubshell } from './run/subshell.ts'
import { mayRun } from './screen.ts'
import { type Interpreter, Shell } from './state/shell.ts'
import { UNKNOWN_FIELDS } from './state/variables.ts'

const NOTHING: Resolution = { invocations: [], unreadable: [], exceeded: undefined }

const INTERPRETER: Interpreter = {
  run: (shell, statements) => withStackRoom(shell, statements, () => runStatements(shell, statements)),
  start: (shell, argv, span) => withStackRoom(shell, [], () => start(shell, argv, span)),
}

/** Works out which programs a script may run, with which arguments, input, environment and directory. Runs nothing. */
export function resolve(source: string, options: ResolveOptions = {}): Resolution {
  if (source.length > LIMITS.size) {
    return { ...NOTHING, exceeded: { name: 'size', maximum: LIMITS.size, start: 0, end: source.length } }
  }
  const script = options.script ?? parse(source)
  if (options.programs && !mayRun(script, options.programs)) return NOTHING
  const shell = new Shell(source, options, INTERPRETER)
  const exceeded = interpret(shell, script)
  return { invocations: shell.calls, unreadable: shell.unreadable, exceeded }
}

function interpret(shell: Shell, script: Script): ExceededLimit | undefined {
  let place: Span = script
  function runAt(span: Span, action: () => void): void {
    place = span
    shell.budget.refuel(span)
    if (shell.callsWithoutFuel.size > 0) shell.callsWithoutFuel.clear()
    shell.chooser.explore({ kind: 'command' }, action)
  }

  try {
    for (let nth = 0; nth < script.body.length; nth++) {
      nth += skimFrom(shell, script.body, nth)
      const statement = script.body[nth]!
      runAt(statement, () => shell.run([statement]))
    }
    checkParserLimit(script)
    place = script
    shell.chooser.explore({ kind: 'command' }, () => finishShell(shell))
    for (const definition of shell.options.uncalledFunctions ? shell.definitions.values() : []) {
      if (definition === 'called') continue
      runAt(definition.origin.offset === 0 ? definition.body : definition.origin.span, () =>
        inSubshell(shell, () => runFunction(shell, '', definition, UNKNOWN_FIELDS)),
      )
    }
    for (const action of shell.afterUnwinding) action()
    return undefined
  } catch (error) {
    if (!(error instanceof LimitError)) throw error
    return { name: error.limit, maximum: error.maximum, start: place.start, end: place.end }
  }
}
