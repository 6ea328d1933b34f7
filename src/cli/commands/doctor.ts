import { printable } from '../../report/paint.ts'
import { renderTable } from '../../report/layout.ts'
import { type Check, runChecks } from '../doctor/checks.ts'
import { count, paint, print, printJson, say, type ExitCode } from '../output.ts'
import { shortPath } from '../short-path.ts'

const MARKS = {
  ok: paint('green', '✓'),
  outdated: paint('yellow', '!'),
  problem: paint('red', '✗'),
  absent: paint('dim', '·'),
}

export function doctor({ json }: { readonly json?: boolean }): ExitCode {
  const checks = runChecks()
  const problems = checks.filter(({ status }) => status === 'problem').length
  if (json) printJson({ ok: problems === 0, checks: checks.map((check) => ({ ...check, detail: say(check.detail) })) })
  else print(`${renderTable(checks.flatMap(rowsOf))}\n\n${summary(problems, checks)}`)
  return problems === 0 ? 0 : 1
}

function rowsOf({ subject, status, detail, path }: Check): string[][] {
  const text = printable(say(detail))
  const row = [`${MARKS[status]} ${subject}`, status === 'absent' ? paint('dim', text) : text]
  return path === undefined ? [row] : [row, ['', paint('dim', shortPath(path))]]
}

function summary(problems: number, checks: readonly Check[]): string {
  if (problems === 0 && checks.some(({ status }) => status === 'outdated')) {
    return say({
      en: 'The hooks work, but those marked ! should be installed again.',
      zh: '钩子可以工作，但标有 ! 的应重新安装。',
    })
  }
  if (problems === 0) return say({ en: 'No problems found.', zh: '未发现问题。' })
  return say({ en: `${count(problems, 'problem')}, marked ✗.`, zh: `发现 ${problems} 个问题，已用 ✗ 标出。` })
}
