import type { Span } from '../../text/span.ts'
import { modelOf } from '../programs/index.ts'
import type { ProgramRun } from '../programs/model.ts'
import { runUnknownProgram } from '../programs/unknown-program.ts'
import { runWrittenProgram } from '../programs/shells.ts'
import { InvocationRecord } from '../state/invocation-record.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING } from '../template.ts'
import { type Argument, argumentOf, equals, templateOf } from '../value.ts'
import { launch } from './launch.ts'

/** Records that a builtin or program starts, and applies what is known of its effects. */
export function start(shell: ShellState, argv: readonly Argument[], span: Span): void {
  const args = argv.slice(1)
  const call = new InvocationRecord(shell, throughHashTable(shell, argv[0]!), args, span)
  shell.calls.push(call)
  shell.log.set(shell.latestCall, call)
  shell.budget.spendOnItems(argv.length)

  const run = { shell, call, args }
  if (runWrittenProgram(run)) return
  if (call.program === undefined) startUnknown(run)
  const model = modelOf(call.program ?? (namesUserShell(run) ? 'sh' : undefined))
  const outcome = model ? model(run) : 'unmodelled'
  if (outcome === 'unmodelled') {
    const { launches, launchers } = shell.options
    if (launches && (call.program === undefined || launchers?.has(call.program) !== false))
      for (const child of launches(call) ?? []) launch(run, child)
    runUnknownProgram(run)
  } else if (outcome) shell.status = outcome
}

function throughHashTable(shell: ShellState, name: Argument): Argument {
  const cell = shell.hashed.isEmpty ? undefined : shell.hashed.find(shell.ownKey(templateOf(name)))
  const path = cell && shell.paths.pick(cell)
  return path ? argumentOf(path, name) : name
}

/** Which shell `$SHELL` is stays unknown, but it is one. */
function namesUserShell({ shell, call }: ProgramRun): boolean {
  const name = templateOf(call.name)
  const holdsName = (variable: string) =>
    shell.variables.table.find(variable)?.alternatives.some(({ value }) => value === name)
  return name !== ANYTHING && ['SHELL', 'BASH'].some(holdsName)
}

const mayVanish = (argument: Argument): boolean => argument.spread && equals(argument, '') === 'maybe'

function startUnknown({ shell, call, args }: ProgramRun): void {
  if (call.parent?.program === 'eval') shell.variables.widenAll()
  // In `$SUDO git push`, the unknown word is likely to be a wrapper or nothing.
  const next = mayVanish(call.name) ? args.findIndex((argument) => !mayVanish(argument)) : -1
  if (args[next]?.kind === 'known') shell.maybeRun(() => launch({ shell, call, args }, { argv: args.slice(next) }))
}
