// The page shows only protection that is there, and anyone can use it.
import type { Locator } from 'playwright-core'
import { describe, expect, test } from 'vitest'
import { hostVersions } from '../support/dsh/versions.ts'
import { openSettings } from './form.ts'
import { editByHand, eventually, savedSettings, shareApp } from './support.ts'

/** The lowest WCAG contrast of any text in the element. It runs in the page. */
function lowestContrast(root: Element): number {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })
  function luminanceOf(colours: string[]): number {
    for (const colour of colours) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1)
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => (byte / 255) ** 2.2)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
  }
  const behind = (element: Element): string[] =>
    element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : ['white']
  const ratios = [...root.querySelectorAll('p, span, label, em, strong, pre')].map((element) => {
    const [back, text] = [luminanceOf(behind(element)), luminanceOf([getComputedStyle(element).color])]
    return Math.max(back / text, text / back)
  })
  return Math.min(...ratios)
}

/** Text and controls that stick out of the window, or that are squeezed until their words break. */
const misfitsIn = (form: Locator) =>
  form.locator('p, label, strong, input, textarea, button').evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, right, width } = element.getBoundingClientRect()
        const isSqueezed = element.matches('.gitkeel-caption > p') && width < 200
        return width > 0 && (left < 0 || right > innerWidth || isSqueezed)
      })
      .map((element) => element.outerHTML),
  )

describe.for(hostVersions)('on DSH %s', (host) => {
  const app = shareApp({ host })
  const open = async (options?) => openSettings(await app.openTab(options))

  test('a rule that an original switch turned off shows Off, and Deny turns it on again', async () => {
    editByHand(app.world, 'useForceWithLease: false\nrules: { force-push: deny }')
    const page = await open()
    expect(await page.level('force-push', 'Off').isChecked()).toBe(true)
    await page.level('force-push', 'Deny').check()
    await page.save()
    expect(await (await app.openTab()).run('git push -f origin dev')).toContain('[force-push]')

    await page.control('enforce').uncheck()
    expect(await page.group('Rules').locator('summary').innerText()).toContain('None of this applies')
  })

  test('a value that cannot work is named, and nothing is saved', async () => {
    const page = await open()
    for (const name of ['GitHub tools', 'Code review']) await page.group(name).locator('summary').click()
    const refused = {
      protectedBranches: 'origin/main',
      tools: '',
      'review.stateDir': '../../outside',
      'github.ghPath': '/no/such/gh',
      'review.subagentProvider': 'spwan',
    }
    for (const [id, text] of Object.entries(refused)) {
      await page.control(id).fill(text)
      await page.save('Not saved. Correct: ')
      expect(await page.alertAt(id).innerText()).toContain(text || 'lacks bash')
      await page.press('Discard')
    }
    expect(savedSettings(app.world)).toEqual({})
  })

  test('a part that cannot work says so, and one for another system is not shown', async () => {
    editByHand(app.world, 'review: { subagentProvider: spwan }')
    const page = await open()
    expect(await page.group('Code review').locator('summary').innerText()).toMatch(/provider "spwan".*Off/s)
    expect(await page.group('Git Bash').count()).toBe(Number(process.platform === 'win32'))
  })

  test('Try shows what the agent gets, by the draft, and keeps markup as text', async () => {
    const page = await open()
    const chat = await app.openTab()
    const told = page.form.locator('figure pre')
    const markup = '<img src=x onerror="alert(1)"><b>bold</b> {{name}} $(date)'
    await page.control('commitInstructions').fill(markup)
    await page.tryBox.fill('echo 你好 && git commit -F -')
    await eventually(page.verdict).toEqual(['Denied', 'commit'])
    expect(await told.textContent()).toContain(markup)
    await page.save()
    expect(await chat.run('echo 你好 && git commit -F -')).toBe(`Error: ${await told.textContent()}`)
    expect(await page.form.locator('img, b').count()).toBe(0)

    await page.control('protectedBranches').fill('main')
    await page.tryBox.fill('git push --force-with-lease')
    await eventually(page.verdict).toEqual(['It depends', 'protected-branch'])

    await page.form.getByRole('radio', { name: 'PowerShell' }).check()
    await page.tryBox.fill('$flag = "--force"; & git push $flag origin topic')
    await eventually(page.verdict).toEqual(['Denied', 'force-push'])

    await page.tryBox.fill(`${'ls\n'.repeat(436)}git push --force origin topic\nls`)
    await eventually(() => page.form.locator('.gitkeel-marked').innerText()).toBe(
      'line 437 git push --force origin topic',
    )
  })

  test('by keyboard, Save leads to the field that blocks it, and keeps the focus after saving', async () => {
    const page = await open()
    const { keyboard } = page.page
    const isFocused = (control: Locator) => control.evaluate((element) => element === document.activeElement)
    const [summary, workers] = [page.group('Code review').locator('summary'), page.control('review.maxParallel')]
    const save = page.form.getByRole('button', { name: 'Save' })
    await summary.press('Enter')
    await workers.fill('16')
    await summary.press('Enter')
    await save.press('Enter')
    await page.says('Correct: Workers at once')
    await eventually(() => isFocused(workers)).toBe(true)
    expect(await page.alertAt('review.maxParallel').getAttribute('id')).toBe(
      await workers.getAttribute('aria-describedby'),
    )
    const [field, footer] = [await workers.boundingBox(), await page.form.locator('footer').boundingBox()]
    expect(field.y + field.height).toBeLessThan(footer.y)

    await keyboard.press('Backspace')
    await save.press('Enter')
    await page.says('Saved.')
    expect(await isFocused(save)).toBe(true)
  })

  test.for(['light', 'dark'])('in the %s theme it has contrast, and fits 390 px', async (colorScheme) => {
    const page = await open({ colorScheme })
    await page.control('protectedBranches').fill('origin/main')
    await page.tryBox.fill('git push --force')
    await eventually(page.verdict).toContain('Denied')
    expect(await page.form.evaluate(lowestContrast)).toBeGreaterThanOrEqual(4.5)

    await page.page.setViewportSize({ width: 390, height: 800 })
    await eventually(() => misfitsIn(page.form)).toEqual([])
  })

  test.runIf(host === '0.2')('a part whose row is switched off in the Plugins panel shows as off', async () => {
    const { page, group } = await open()
    const row = page.getByRole('switch', { name: 'Enable component Code review' })
    await row.click()
    await eventually(() => group('Code review').locator('summary').innerText()).toMatch(/row is disabled.*Off/s)
    // The host's switch may learn of the change later than the form does.
    await eventually(() => row.isChecked()).toBe(false)
    await row.click()
    await eventually(() => group('Code review').locator('summary').innerText()).not.toContain('row is disabled')
  })

  test.runIf(host === '0.2').for([
    { locale: 'en-US', rows: ['GitHub tools', 'Code review', 'For Windows only'] },
    { locale: 'zh-CN', rows: ['GitHub 工具', '代码审查', '仅适用于 Windows'] },
  ])('in $locale the Plugins panel names each row, beside our icon and our form', async ({ locale, rows }) => {
    const tab = await app.openTab({ locale })
    await (await tab.openForm()).waitFor()
    for (const row of rows) await tab.page.locator(':not(form *)', { hasText: row }).last().waitFor()
    const icons = await tab.page.locator('img').evaluateAll((images) => images.map(({ src }) => src))
    expect(icons.filter((source) => atob(source.split('base64,')[1] ?? '').includes('#14385c')).length).toBeGreaterThan(
      3,
    )
  })
})
