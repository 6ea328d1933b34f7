import type { Message } from '../text/message.ts'
import { say } from './output.ts'

/** A terminal's line is redrawn, so it can be frequent. A CI log gets a new line, so it must not be. */
const INTERVAL_MS = { terminal: 250, log: 5000 }

/** Reports on standard error, and only once a run has become long. */
export function startProgress() {
  const { stderr } = process
  const interval = stderr.isTTY ? INTERVAL_MS.terminal : INTERVAL_MS.log
  let shownAt = performance.now()
  let drawn = false

  function clear(): void {
    if (drawn) stderr.write('\r\u001B[K')
    drawn = false
  }

  function update(status: Message): void {
    if (performance.now() - shownAt < interval) return
    shownAt = performance.now()
    clear()
    const text = say(status)
    stderr.write(stderr.isTTY ? text : `${text}\n`)
    drawn = stderr.isTTY
  }

  return { update, clear }
}
