import { beginsWith } from '../template.ts'
import { type Argument, knownStart, templateOf, valueOf } from '../value.ts'
import type { ProgramRun } from './model.ts'

const QUIET = /^(?:--quiet|-[A-Za-z]?q[A-Za-z]?)$/

/** Whether it is run only for its status, as `git diff --quiet` and `grep -q` are. */
function printsNothing({ call: { program }, args, facts }: ProgramRun): boolean {
  const asksForStatus = program === 'grep' || (program === 'git' && args.some((each) => templateOf(each) === 'diff'))
  return facts.silent || (asksForStatus && args.some((each) => QUIET.test(templateOf(each))))
}

/** Programs that take code on standard input. */
const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|ed|ex|patch)$/

/** Applies the effects of a program of which little is known. */
export function runUnknownProgram(run: ProgramRun): void {
  const { shell, call, args, facts } = run
  const { input, output } = shell.descriptors
  if (!facts.keepsFiles || args.some(namesOutput)) {
    shell.files.invalidateNamedFiles(args)
    if (input && INTERPRETERS.test(call.program ?? ''))
      shell.files.invalidateNamedFiles(input.alternatives.map((code) => valueOf(shell.budget.clip(code))))
  }
  if (!output || printsNothing(run)) return
  const printed = shell.options.outputOf?.(call)
  if (printed === undefined) shell.printUnknown()
  else shell.print(printed)
}

const namesOutput = (argument: Argument): boolean => beginsWith(knownStart(argument), '--output')
