import type { Span } from '../../text/span.ts'
import { programAt } from '../programs/index.ts'
import type { ProgramRun } from '../programs/model.ts'
import { runWrittenProgram } from '../programs/shells.ts'
import { runExecutable } from '../scripts/bourne.ts'
import { Chain } from '../state/chain.ts'
import { InvocationRecord } from '../state/invocation-record.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, beginsWith } from '../template.ts'
import { type Argument, argumentOf, equals, knownStart, templateOf, valueOf } from '../value.ts'
import { launch } from './launch.ts'

/** Records that a builtin or program starts, and applies what is known of its effects. */
export function start(shell: ShellState, argv: readonly Argument[], span: Span): void {
  const { log } = shell
  const args = argv.slice(1)
  const name = throughHashTable(shell, argv[0]!)
  const { program, model, facts } = programAt(templateOf(name))
  const call = new InvocationRecord(shell, program, name, args, span)
  shell.calls.push(call)
  log.started = new Chain(log.started, call)
  shell.budget.spendOnItems(argv.length)

  const run = { shell, call, args, facts }
  if (shell.options.scripts && runExecutable(run)) {
    // The script's own status counts only inside another script on disk.
    if (!call.origin) log.status = call
    return
  }
  if (runWrittenProgram(run)) return
  if (program === undefined) startUnnamed(run)
  const known = program === undefined && namesUserShell(run) ? programAt('sh').model : model
  const outcome = known ? known(run) : 'unmodelled'
  if (outcome === 'unmodelled') {
    const { launches, launchers } = shell.options
    if (launches && (program === undefined || launchers?.has(program) !== false))
      for (const child of launches(call) ?? []) launch(run, child)
    runUnknownProgram(run)
  }
  if (outcome) log.status = outcome === 'yes' || outcome === 'no' ? outcome : call
}

function throughHashTable(shell: ShellState, name: Argument): Argument {
  if (!shell.hasOwnPrograms || shell.rare.hashed.isEmpty) return name
  const cell = shell.rare.hashed.find(shell.ownKey(templateOf(name)))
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

function startUnnamed(run: ProgramRun): void {
  const { shell, call, args } = run
  if (call.parent?.program === 'eval') shell.variables.widenAll()
  // In `$SUDO git push`, the unknown word is likely to be a wrapper or nothing.
  const next = mayVanish(call.name) ? args.findIndex((argument) => !mayVanish(argument)) : -1
  if (args[next]?.kind === 'known') shell.maybeRun(() => launch(run, { argv: args.slice(next) }))
}

const QUIET = /^(?:--quiet|-[A-Za-z]?q[A-Za-z]?)$/

/** Whether it is run only for its status, as `git diff --quiet` and `grep -q` are. */
function printsNothing({ call: { program }, args, facts }: ProgramRun): boolean {
  const asksForStatus = program === 'grep' || (program === 'git' && args.some((each) => templateOf(each) === 'diff'))
  return facts.silent || (asksForStatus && args.some((each) => QUIET.test(templateOf(each))))
}

/** Programs that take code on standard input. */
const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|ed|ex|patch)$/

/** Applies the effects of a program of which little is known. */
function runUnknownProgram(run: ProgramRun): void {
  const { shell, call, args, facts } = run
  const { input, output } = shell.descriptors
  if (!facts.keepsFiles || args.some(namesOutput)) {
    shell.files.invalidateNamedFiles(args)
    if (input && INTERPRETERS.test(call.program ?? ''))
      shell.files.invalidateNamedFiles(input.alternatives.map((code) => valueOf(shell.budget.clip(code))))
  }
  if (!output || printsNothing(run)) return
  const printed = shell.options.outputOf?.(call)
  if (printed === undefined) shell.printUnknown(call)
  else shell.print(printed)
}

const namesOutput = (argument: Argument): boolean => beginsWith(knownStart(argument), '--output')
