import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser, Locator } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { fields } from '../../src/client/form.ts'
import { choiceWords, words } from '../../src/client/words.ts'
import { defaultGuidance } from '../../src/guard/settings.ts'
import { launchBrowser, startApp } from './app.ts'

let browser: Browser
beforeAll(async () => {
  browser = await launchBrowser()
})
afterAll(() => browser.close())

const eventually = (read: () => unknown) => expect.poll(read, { timeout: 60_000 })

describe.for([
  { locale: 'en', nothingRan: 'Nothing in it ran', allowOnce: 'Allow once' },
  { locale: 'zh', nothingRan: '均未执行', allowOnce: '允许一次' },
])('in $locale', ({ locale, nothingRan, allowOnce }) => {
  let app: Awaited<ReturnType<typeof startApp>>
  beforeAll(async () => {
    app = await startApp(browser, locale)
  })
  afterEach(() => app.reset())
  afterAll(() => app.close())

  const openForm = async () => app.openForm(await app.openTab())
  const labelOf = (id: string) => fields.find((field) => field.id === id).label[locale]
  const control = (form: Locator, id: string) => form.getByLabel(labelOf(id), { exact: true })
  const level = (form: Locator, rule: string, value: string) =>
    control(form, `rules.${rule}`).getByRole('radio', { name: choiceWords[value][locale] })
  const button = (form: Locator, name: string) => form.getByRole('button', { name: words[name][locale], exact: true })
  const status = (form: Locator, name: string) => form.getByRole('status').getByText(words[name][locale]).waitFor()
  const tryCommand = (form: Locator, command: string) => form.getByLabel(words.tryTitle[locale]).fill(command)
  const verdict = (form: Locator) => form.locator('.gitkeel-verdict > *').allTextContents()

  async function save(form: Locator) {
    await button(form, 'save').click()
    await status(form, 'saved')
  }

  test('a save changes the verdict in the host, and outlasts a reload', async () => {
    const chat = await app.openTab()
    expect(await app.run(chat, 'git push --force')).toContain(nothingRan)

    const form = await openForm()
    await level(form, 'force-push', 'off').check()
    await control(form, 'protectedBranches').fill('main, release/*')
    await save(form)
    expect(app.savedSettings()).toEqual({
      version: 1,
      rules: { 'force-push': 'off' },
      protectedBranches: ['main', 'release/*'],
    })
    expect(await app.run(chat, 'git push --force origin topic')).toContain('src refspec topic')
    expect(await app.run(chat, 'git push --force origin release/1')).toContain('[protected-branch]')

    await form.page().reload()
    await app.openForm(form.page())
    expect(await level(form, 'force-push', 'off').isChecked()).toBe(true)
    expect(await control(form, 'protectedBranches').inputValue()).toBe('main, release/*')
  })

  test('a clean tab follows a save, and a stale one is refused and keeps its draft', async () => {
    const [first, second] = [await openForm(), await openForm()]
    await control(first, 'enforce').uncheck()
    await save(first)
    await eventually(() => control(second, 'enforce').isChecked()).toBe(false)

    await control(second, 'prInstructions').fill('from the second tab')
    await control(first, 'prInstructions').fill('from the first tab')
    await save(first)
    await button(second, 'save').click()
    await status(second, 'conflict')
    expect(await control(second, 'prInstructions').inputValue()).toBe('from the second tab')
    expect(app.savedSettings().prInstructions).toBe('from the first tab')

    await button(second, 'reload').click()
    await eventually(() => control(second, 'prInstructions').inputValue()).toBe('from the first tab')
    await control(second, 'enforce').check()
    await save(second)
    expect(app.savedSettings()).toEqual({ version: 1, prInstructions: 'from the first tab' })
  })

  test('a tried command is judged by the draft, with the message that the host then gives', async () => {
    const form = await openForm()
    const command = 'touch ran; echo 你好 && git push --force'
    await tryCommand(form, command)
    await eventually(() => verdict(form)).toEqual([words.deny[locale], 'force-push'])
    expect(await form.locator('mark').textContent()).toMatch(/^(git push )?--force$/)
    const message = await form.locator('figure pre').textContent()

    await level(form, 'force-push', 'ask').check()
    await eventually(() => verdict(form)).toEqual([words.ask[locale], 'force-push'])
    await control(form, 'enforce').uncheck()
    await eventually(() => verdict(form)).toEqual([words.allow[locale]])
    expect(await app.run(await app.openTab(), command)).toBe(`Error: ${message}`)
  })

  test('guidance shows its default while empty, and markup in it stays text', async () => {
    const form = await openForm()
    const guidance = control(form, 'commitInstructions')
    expect(await guidance.getAttribute('placeholder')).toBe(defaultGuidance.commitInstructions[locale])

    const markup = '<img src=x onerror="alert(1)"><b>bold</b> {{name}} $(date)'
    await guidance.fill(markup)
    await tryCommand(form, 'git commit -m "<b>oops</b>"')
    await eventually(() => form.locator('figure pre').textContent()).toContain(markup)
    await save(form)
    expect(await form.locator('img, b').count()).toBe(0)
    expect(await app.run(await app.openTab(), 'git commit -m oops')).toContain(markup)
  })

  test('by keyboard, an invalid value is named at its field and saved only once corrected', async () => {
    const form = await openForm()
    const { keyboard } = form.page()
    await control(form, 'enforce').focus()
    for (const key of ['Space', 'Tab', 'Tab', 'Tab', 'ArrowRight']) await keyboard.press(key)

    const branches = control(form, 'protectedBranches')
    await branches.pressSequentially('main develop')
    await keyboard.press('Enter')
    await status(form, 'invalid')
    expect(await branches.getAttribute('aria-invalid')).toBe('true')
    expect(await form.getByRole('alert').getAttribute('id')).toBe(await branches.getAttribute('aria-describedby'))
    expect(await form.getByRole('alert').textContent()).toContain('main develop')
    expect(app.savedSettings()).toEqual({})
    const [field, footer] = [await branches.boundingBox(), await form.locator('footer').boundingBox()]
    expect(field.y + field.height).toBeLessThan(footer.y)

    await branches.fill('main')
    await keyboard.press('Enter')
    await status(form, 'saved')
    expect(app.savedSettings()).toEqual({
      version: 1,
      enforce: false,
      rules: { commit: 'ask' },
      protectedBranches: ['main'],
    })
  })

  test('a worktree waits for approval in the chat, where the question keeps its lines', async () => {
    const chat = await app.openTab()
    const result = app.run(chat, 'git worktree prune --verbose && echo pruned')
    expect(await chat.getByText('[worktree]').innerText()).toMatch(/\n- \[worktree\] git worktree prune/)
    await chat.getByRole('button', { name: allowOnce }).click()
    expect(await result).toBe('pruned\n')
  })

  test("the page follows the host's language as it changes", async () => {
    const form = await openForm()
    const other = locale === 'en' ? 'zh' : 'en'
    writeFileSync(join(app.world.home, 'settings.yaml'), `locale:\n  preference: ${other}\n`)
    await eventually(() => form.getByLabel(words.tryTitle[other]).count()).toBe(1)
  })
})
