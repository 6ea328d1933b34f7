import { isatty } from 'node:tty'
import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'
import { say } from './output.ts'
import { readLine, writeAll } from './stdio.ts'

/** Asks on the terminal, unless `--yes` has answered. With neither, the call was wrong. */
export function confirm(question: Message, { yes }: { readonly yes?: boolean }): boolean {
  if (yes) return true
  if (!isatty(0)) {
    throw new Failure({
      en: 'Nothing was changed, since there is no terminal to ask on. Add --yes to go ahead.',
      zh: '没有可供询问的终端，因此未做任何更改。加上 --yes 即可继续。',
    })
  }
  writeAll(2, `${say(question)} [y/N] `)
  return /^(y|yes|是)$/i.test(readLine())
}
