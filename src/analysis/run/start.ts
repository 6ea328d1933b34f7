import type { Span } from '../../text/span.ts'
import { modelOf } from '../programs/index.ts'
import type { Run } from '../programs/model.ts'
import { runUnknownProgram } from '../programs/unknown-program.ts'
import { runWrittenProgram } from '../programs/shells.ts'
import { Call } from '../state/call.ts'
import type { Shell } from '../state/shell.ts'
import { ANYTHING } from '../template.ts'
import { type Argument, argumentOf, equals, templateOf } from '../value.ts'
import { launch } from './launch.ts'

/** Records that a builtin or program starts, and applies what is known of its effects. */
export function start(shell: Shell, argv: readonly Argument[], span: Span): void {
  const args = argv.slice(1)
  const call = new Call(shell, throughHashTable(shell, argv[0]!), args, span)
  shell.calls.push(call)
  shell.timeline.set(shell.latestCall, call)
  shell.budget.spendOnItems(argv.length)

  const run = { shell, call, args }
  if (runWrittenProgram(run)) return
  if (call.program === undefined) startUnknown(run)
  const model = modelOf(call.program ?? (namesUserShell(run) ? 'sh' : undefined))
  const outcome = model ? model(run) : 'unmodelled'
  if (outcome === 'unmodelled') {
    for (const child of shell.options.launches?.(call) ?? []) launch(run, child)
    runUnknownProgram(run)
  } else if (outcome) shell.status = outcome
}

function throughHashTable(shell: Shell, name: Argument): Argument {
  const cell = shell.hashed.isEmpty ? undefined : shell.hashed.find(shell.ownKey(templateOf(name)))
  const path = cell && shell.chooser.pick(cell)
  return path ? argumentOf(path, name) : name
}

/** Which shell `$SHELL` is stays unknown, but it is one. */
function namesUserShell({ shell, call }: Run): boolean {
  const name = templateOf(call.name)
  const holdsName = (variable: string) =>
    shell.variables.table.find(variable)?.alternatives.some(({ value }) => value === name)
  return name !== ANYTHING && ['SHELL', 'BASH'].some(holdsName)
}

const mayVanish = (argument: Argument): boolean => argument.spread && equals(argument, '') === 'maybe'

function startUnknown({ shell, call, args }: Run): void {
  if (call.parent?.program === 'eval') shell.variables.widenAll()
  // In `$SUDO git push`, the unknown word is likely to be a wrapper or nothing.
  const next = mayVanish(call.name) ? args.findIndex((argument) => !mayVanish(argument)) : -1
  if (args[next]?.kind === 'known') shell.perhaps(() => launch({ shell, call, args }, { argv: args.slice(next) }))
}
