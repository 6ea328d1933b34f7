// The preset `danger-full-access-ask` is never granted at one click, and is offered only where choosing it works.
import { describe, expect, test } from 'vitest'
import { hostVersions } from '../support/dsh/versions.ts'
import { eventually, shareApp } from './support.ts'

const PRESET = 'Full access, with approvals'

describe.for(hostVersions)('on DSH %s', (host) => {
  const app = shareApp({ host })

  test("it is confirmed in the host's own dialog, from the menu and from /permission", async () => {
    const { page, press, composer } = await app.openTab()
    const menu = page.getByRole('button', { name: /^Access mode/ })
    await menu.click()
    await page.getByText(PRESET).click()
    expect(await page.getByRole('button', { name: 'Enable' }).isDisabled()).toBe(true)
    await press('Cancel')
    await eventually(() => menu.isEnabled()).toBe(true)
    expect(await menu.innerText()).toBe('Workspace Write')

    await composer.fill('/permission danger-full-access-ask')
    await composer.press('Enter')
    await page.getByLabel('I accept the risk').check()
    await press('Enable')
    await eventually(() => menu.innerText()).toBe(PRESET)
  })

  test('it is not offered as the default for new sessions, which the host would refuse', async () => {
    const { page, openHostSettings } = await app.openTab()
    await openHostSettings()
    await page.getByRole('dialog').getByRole('button', { name: 'Workspace Write' }).click()
    await eventually(() => page.getByRole('menuitem').allInnerTexts()).toEqual([
      'Read Only',
      'Workspace Write',
      'Full access',
    ])
  })
})
