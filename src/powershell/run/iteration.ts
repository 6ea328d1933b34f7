import { repeat, runWholeLoop } from '../../analysis/run/loops.ts'
import type { PsSession } from './session.ts'
import { ANY_LINES, eachMatch, is, type PsValue } from './values.ts'

/** Runs `pass` for each item. Where their number is unknown, a few passes stand for any number. */
export function forEachItem(
  session: PsSession,
  loop: object,
  items: readonly PsValue[],
  pass: (item: PsValue) => void,
): void {
  const { shell } = session

  function anyNumberOf(item: PsValue): void {
    const done = shell.joinPoint()
    runWholeLoop(shell, done, () =>
      repeat(shell, loop, done, () => {
        done.arrive()
        pass(is('lines', item) ? session.unknown() : item)
      }),
    )
  }

  shell.budget.spendOnItems(items.length)
  for (const item of items.flatMap(eachMatch)) {
    if (!shell.log.reachable) return
    if (!shell.budget.hasFuel) return anyNumberOf(ANY_LINES)
    if (is('lines', item) || is('opaque', item)) anyNumberOf(item)
    else pass(item)
  }
}
