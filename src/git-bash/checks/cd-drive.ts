import type { Outline } from '../outline.ts'
import { type Fault, replacement } from './shared.ts'

/** `cd /d DIR`. With no folder after it, `/d` is drive D. */
export function* cdDrive({ calls }: Outline): Iterable<Fault> {
  for (const { command, program } of calls) {
    const [name, flag, folder] = command.words
    if (program !== 'cd' || !folder || flag?.text.toLowerCase() !== '/d') continue
    yield replacement({ start: name!.start, end: flag.end }, 'cd', {
      en: '/d is a flag of cmd. In Bash, cd changes drive without it.',
      zh: '/d 是 cmd 的选项。Bash 的 cd 不需要它就能切换盘符。',
    })
  }
}
