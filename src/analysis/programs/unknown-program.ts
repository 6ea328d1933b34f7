import { templateOf } from '../value.ts'
import { factsOf } from './facts.ts'
import type { ProgramRun } from './model.ts'

const QUIET = /^(?:--quiet|-[A-Za-z]?q[A-Za-z]?)$/

/** Whether it is run only for its status, as `git diff --quiet` and `grep -q` are. */
function printsNothing({ call: { program = '' }, args }: ProgramRun): boolean {
  const asksForStatus = program === 'grep' || (program === 'git' && args.some((each) => templateOf(each) === 'diff'))
  return factsOf(program).silent || (asksForStatus && args.some((each) => QUIET.test(templateOf(each))))
}

/** Programs that take code on standard input. */
const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|ed|ex|patch)$/

/** Applies the effects of a program of which little is known. */
export function runUnknownProgram(run: ProgramRun): void {
  const { shell, call, args } = run
  const { program = '' } = call
  if (!factsOf(program).keepsFiles || args.some((argument) => templateOf(argument).startsWith('--output'))) {
    const code = INTERPRETERS.test(program) ? (shell.descriptors.get(0)?.alternatives ?? []) : []
    const texts = [...args.map(templateOf), ...code]
    shell.files.invalidateNamedFiles(texts.map((text) => shell.budget.clip(text)))
  }
  const output = !shell.descriptors.get(1) || printsNothing(run) ? '' : shell.options.outputOf?.(call)
  if (output === undefined) shell.printUnknown()
  else shell.print(output)
  shell.status = 'maybe'
}
