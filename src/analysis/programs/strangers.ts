import { templateOf } from '../value.ts'
import type { Run } from './model.ts'

/** Programs that leave alone the files they are given, or at least the messages and scripts among them. */
const READERS = new Set(
  `git gh ls stat file wc du diff cmp chmod chown chgrp less more bat nl od xxd hexdump rg grep egrep fgrep cat head tail
   cut tr uniq jq md5sum sha1sum sha256sum shellcheck commitlint mkdir rmdir sleep date sync wait find`.split(/\s+/),
)

/** Programs that take code on standard input. */
const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|ed|ex|patch)$/

/** Applies the effects of a program of which little is known. */
export function runStranger({ shell, call, args }: Run): void {
  const { program = '' } = call
  if (!READERS.has(program)) {
    const code = INTERPRETERS.test(program) ? (shell.descriptors.get(0)?.alternatives ?? []) : []
    const texts = [...args.map(templateOf), ...code]
    shell.files.strangerRuns(texts.map((text) => shell.budget.clip(text)))
  }
  const output = shell.descriptors.get(1) && shell.options.outputOf?.(call)
  if (output === undefined) shell.printUnknown()
  else shell.print(output)
  shell.status = 'maybe'
}
