// Save must never erase what someone else wrote, nor say what is not so.
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { hostVersions } from '../support/dsh/versions.ts'
import { openSettings } from './form.ts'
import { editByHand, eventually, savedFile, savedSettings, shareApp } from './support.ts'

describe.for(hostVersions)('on DSH %s', (host) => {
  const app = shareApp({ host })
  const open = async () => openSettings(await app.openTab())
  const saved = () => savedSettings(app.world)
  const byHand = (yaml: string) => editByHand(app.world, yaml)

  /** Keeps a page from seeing a change, so that only the host's own comparison can stop its save. */
  const blindfold = ({ page }) => page.route('**/gitkeel/read', (route) => route.abort())

  test('a first save changes the next verdict, and a value back at its default is cleared', async () => {
    const page = await open()
    await page.level('force-push', 'Off').check()
    await page.control('protectedBranches').fill('[main；release/*]')
    await page.save()
    expect(saved()).toEqual({ version: 1, rules: { 'force-push': 'off' }, protectedBranches: ['main', 'release/*'] })

    const chat = await app.openTab()
    expect(await chat.run('git push --force origin topic')).not.toContain('gitkeel')
    expect(await chat.run('git push --force origin release/1')).toContain('[protected-branch]')

    await page.level('force-push', 'Deny').check()
    await page.save()
    expect(saved().rules?.['force-push']).toBeUndefined()
  })

  test('two tabs merge edits to different fields, and settle an edit to the same one', async () => {
    const [first, second] = [await open(), await open()]
    await second.control('prInstructions').fill('from the second tab')
    await blindfold(second)
    await first.control('protectedBranches').fill('main')
    await first.save()
    await second.save()
    expect(saved()).toMatchObject({ protectedBranches: ['main'], prInstructions: 'from the second tab' })

    await second.control('protectedBranches').fill('main, mine')
    await first.control('protectedBranches').fill('main, prod')
    await first.save()
    await second.save('Changed elsewhere: Protected branch names')
    expect(await second.alertAt('protectedBranches').innerText()).toContain('"main, prod"')
    expect(saved().protectedBranches).toEqual(['main', 'prod'])

    await second.press('Keep both')
    await second.save()
    await eventually(() => first.control('protectedBranches').inputValue()).toBe('main, prod, mine')
  })

  test('a hand edit just before Save is kept, with the keys that the page has no control for', async () => {
    const page = await open()
    await page.level('pr', 'Ask').check()
    await blindfold(page)
    const written = {
      protectedBranches: ['hotfix'],
      requirePrBodyy: false,
      review: { evidenceRequired: false },
      customRules: [{ id: 'no-destroy', on: 'terraform destroy', decision: 'deny', message: 'Only CI does that.' }],
      rules: { 'no-destroy': 'ask' },
    }
    byHand(stringify(written))
    await page.save()
    expect(saved()).toEqual({ ...written, version: 1, rules: { ...written.rules, pr: 'ask' } })
    await page.tryBox.fill('terraform destroy')
    await eventually(page.verdict).toEqual(['Asks first', 'no-destroy'])
    expect(await page.form.locator('.gitkeel-problems').innerText()).toContain('"requirePrBodyy" is not a known key')
  })

  test('a bad value in the file is shown in its field, is not overwritten unseen, and can be corrected', async () => {
    const page = await open()
    await page.control('protectedBranches').fill('main, x')
    await blindfold(page)
    byHand('protectedBranches: main, dev, prod\nreview: { maxParallel: 16 }')
    await page.save('Changed elsewhere')
    expect(saved().protectedBranches).toBe('main, dev, prod')

    await page.press('Discard')
    expect(await page.control('protectedBranches').inputValue()).toBe('main, dev, prod')
    expect(await page.form.locator('.gitkeel-problems').innerText()).toMatch(/protectedBranches.*review\.maxParallel/s)
    await page.press('Correct it')
    await page.save()
    expect(saved()).toMatchObject({ protectedBranches: ['main', 'dev', 'prod'], review: { maxParallel: 16 } })
  })

  test('a file that cannot be read is never overwritten, and the page recovers once it is corrected', async () => {
    const page = await open()
    byHand('protectedBranches: [main, prod')
    const broken = readFileSync(savedFile(app.world), 'utf8')
    await page.form.getByText('cannot be read. Nothing is saved').waitFor()
    await page.level('pr', 'Ask').check()
    await page.save('Not saved: ')
    expect(readFileSync(savedFile(app.world), 'utf8')).toBe(broken)

    byHand('protectedBranches: [main, prod]')
    await page.form.locator('.gitkeel-problems').waitFor({ state: 'detached' })
    await page.save()
    expect(saved()).toMatchObject({ protectedBranches: ['main', 'prod'], rules: { pr: 'ask' } })
  })

  test('a lost answer is checked, and a lost request is not called saved or refused', async () => {
    const page = await open()
    await page.page.route('**/gitkeel/save', (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await page.control('enforce').uncheck()
    await page.save()
    expect(saved().enforce).toBe(false)

    await page.page.route('**/gitkeel/save', (route) => route.abort(), { times: 1 })
    await page.control('enforce').check()
    await page.save('Could not confirm')
    await page.save()
    expect(saved().enforce).toBeUndefined()
  })

  test('a draft outlasts a reload and a restart, and does not erase what was written meanwhile', async () => {
    byHand('protectedBranches: [main]')
    const tab = await app.openTab()
    const before = await openSettings(tab)
    await before.control('protectedBranches').fill('main, fromtab')
    await before.level('pr', 'Ask').check()
    await before.tryBox.fill('git push -f')
    await tab.page.goto(await app.restart(() => byHand('protectedBranches: [main, prod, hotfix]')))

    const after = await openSettings(tab)
    expect(await after.tryBox.inputValue()).toBe('git push -f')
    await after.save('Changed elsewhere')
    await after.press('Take theirs')
    await after.save()
    expect(saved()).toMatchObject({ protectedBranches: ['main', 'prod', 'hotfix'], rules: { pr: 'ask' } })
  })
})
