import type { Outline } from '../outline.ts'
import { type Fault, replacement } from './shared.ts'

export function* nulRedirect({ redirects }: Outline): Iterable<Fault> {
  for (const { target } of redirects) {
    if (!/^nul:?$/i.test(target.text)) continue
    yield replacement(target, '/dev/null', {
      en: 'Replaced nul with /dev/null: in Git Bash nul is an ordinary file, which Windows then cannot delete.',
      zh: '已将 nul 换成 /dev/null：在 Git Bash 中 nul 是普通文件，Windows 之后无法删除它。',
    })
  }
}
