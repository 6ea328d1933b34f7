import { defaultLogFolder } from '../../log/format.ts'
import { readLog, type LogEntry } from '../../log/read.ts'
import { DECISIONS } from '../../report/labels.ts'
import { printable } from '../../report/paint.ts'
import { renderTable } from '../../report/layout.ts'
import { cannotRead } from '../../text/file-errors.ts'
import { count, paint, print, printJson, say, warn, type ExitCode } from '../output.ts'
import { shortPath } from '../short-path.ts'

export interface LogOptions {
  readonly limit: number
  readonly rule?: string
  readonly source?: string
  readonly json?: boolean
}

export function showLog({ limit, rule, source, json }: LogOptions): ExitCode {
  const { entries, skipped } = read()
  const matching = entries.filter(
    (entry) => entry.rule === (rule ?? entry.rule) && entry.source === (source ?? entry.source),
  )
  const shown = matching.slice(-limit)

  if (json) printJson(shown)
  else if (shown.length > 0) print(renderTable(shown.map(rowOf)))
  else print(say({ en: 'No denials or questions to show.', zh: '没有可显示的拒绝或询问记录。' }))

  if (shown.length < matching.length) {
    warn(
      say({
        en: `Showing the last ${shown.length} of ${matching.length}; --limit shows more.`,
        zh: `共 ${matching.length} 条，仅显示最后 ${shown.length} 条；可用 --limit 查看更多。`,
      }),
    )
  }
  if (skipped > 0) {
    warn(
      say({
        en: `Skipped ${count(skipped, 'record')}: damaged, or written by another version.`,
        zh: `已跳过 ${skipped} 条记录：内容损坏，或由其他版本写入。`,
      }),
    )
  }
  return 0
}

function read() {
  try {
    return readLog()
  } catch (error) {
    throw cannotRead(defaultLogFolder(), error)
  }
}

function rowOf({ time, source, decision, rule, words, cwd }: LogEntry): string[] {
  const label = DECISIONS[decision]
  const outcome = paint(label.colour, say(label))
  return [
    paint('dim', localTime(time)),
    source,
    outcome,
    printable(rule),
    printable(words),
    paint('dim', shortPath(cwd)),
  ]
}

function localTime(time: string): string {
  const date = new Date(time)
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
  return shifted.toISOString().slice(0, 19).replace('T', ' ')
}
