import { templateOf } from '../value.ts'
import type { ProgramRun } from './model.ts'

/** Programs that leave alone the files they are given, or at least the messages and scripts among them. */
const READERS = new Set(
  `git gh ls stat file wc du diff cmp chown chgrp less more bat nl od xxd hexdump rg grep egrep fgrep cat head tail
   cut tr uniq jq md5sum sha1sum sha256sum shellcheck commitlint mkdir rmdir sleep date sync wait find`.split(/\s+/),
)

const SILENT = new Set(['mkdir', 'rmdir', 'sleep', 'wait', 'sync'])
const QUIET = /^(?:--quiet|-[A-Za-z]?q[A-Za-z]?)$/

/** Whether it is run only for its status, as `git diff --quiet` and `grep -q` are. */
function printsNothing({ call: { program = '' }, args }: ProgramRun): boolean {
  const asksForStatus = program === 'grep' || (program === 'git' && args.some((each) => templateOf(each) === 'diff'))
  return SILENT.has(program) || (asksForStatus && args.some((each) => QUIET.test(templateOf(each))))
}

/** Programs that take code on standard input. */
const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|ed|ex|patch)$/

/** Applies the effects of a program of which little is known. */
export function runUnknownProgram(run: ProgramRun): void {
  const { shell, call, args } = run
  const { program = '' } = call
  if (!READERS.has(program) || args.some((argument) => templateOf(argument).startsWith('--output'))) {
    const code = INTERPRETERS.test(program) ? (shell.descriptors.get(0)?.alternatives ?? []) : []
    const texts = [...args.map(templateOf), ...code]
    shell.files.invalidateNamedFiles(texts.map((text) => shell.budget.clip(text)))
  }
  const output = !shell.descriptors.get(1) || printsNothing(run) ? '' : shell.options.outputOf?.(call)
  if (output === undefined) shell.printUnknown()
  else shell.print(output)
  shell.status = 'maybe'
}
