import { printable } from '../../report/paint.ts'
import { renderTable } from '../../report/table.ts'
import type { Checkup } from '../doctor/checkup.ts'
import { runCheckups } from '../doctor/checkups.ts'
import { count, paint, print, printJson, say, type ExitCode } from '../output.ts'
import { shortPath } from '../paths.ts'

const MARKS = { ok: paint('green', '✓'), problem: paint('red', '✗'), absent: paint('dim', '·') }

export function doctor({ json }: { readonly json?: boolean }): ExitCode {
  const checkups = runCheckups()
  const problems = checkups.filter(({ status }) => status === 'problem').length
  if (json)
    printJson({ ok: problems === 0, checks: checkups.map((checkup) => ({ ...checkup, detail: say(checkup.detail) })) })
  else print(`${renderTable(checkups.flatMap(rowsOf))}\n\n${summary(problems)}`)
  return problems === 0 ? 0 : 1
}

function rowsOf({ subject, status, detail, path }: Checkup): string[][] {
  const text = printable(say(detail))
  const row = [`${MARKS[status]} ${subject}`, status === 'absent' ? paint('dim', text) : text]
  return path === undefined ? [row] : [row, ['', paint('dim', shortPath(path))]]
}

function summary(problems: number): string {
  if (problems === 0) return say({ en: 'No problems found.', zh: '未发现问题。' })
  return say({
    en: `${count(problems, 'problem')}. gitkeel install adds a missing hook, and mends the path of one that has moved.`,
    zh: `发现 ${problems} 个问题。gitkeel install 可安装缺少的钩子，也可修正已变动的路径。`,
  })
}
