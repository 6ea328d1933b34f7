import { findExecutable } from '../../src/repo/executable.ts'
import { launchBrowser, startApp } from '../../test/web/app.ts'
import { duration, printTable, type Suite } from '../measure.ts'

const LINES = { 'one line': 1, '100 lines': 100, '1,000 lines': 1000 }

/** `fill` inserts line by line, which takes Chromium itself quadratic time. */
function paste(box: Element, text: string): void {
  Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, 'value')!.set!.call(box, text)
  box.dispatchEvent(new Event('input', { bubbles: true }))
}

export const run: Suite = async () => {
  if (!process.env.CHROMIUM && !findExecutable('chromium', process.env)) {
    return console.log('\nThe settings page was not timed: there is no chromium on PATH or in $CHROMIUM.')
  }
  const browser = await launchBrowser()
  const app = await startApp(browser)
  try {
    const form = await (await app.openTab()).openForm()
    const box = form.getByLabel('Try a command')
    const timeToVerdict = async (command: string, awaited: string): Promise<number> => {
      await box.fill('')
      await form.locator('mark').first().waitFor({ state: 'detached' })
      const began = performance.now()
      await box.evaluate(paste, command)
      await form.locator('mark', { hasText: awaited }).waitFor()
      return performance.now() - began
    }

    const row: Record<string, string> = { 'first command': duration(await timeToVerdict('git push -f', '-f')) }
    for (const [name, count] of Object.entries(LINES)) {
      const command = `${'npm test 2>&1 | tail -5\n'.repeat(count - 1)}git push --force`
      const rounds = []
      for (let round = 0; round < 5; round++) rounds.push(await timeToVerdict(command, '--force'))
      row[name] = duration(Math.min(...rounds))
    }
    printTable('Settings page: from pasting a command to its marked words, the driver included', [row])
  } finally {
    await app.close()
    await browser.close()
  }
}
