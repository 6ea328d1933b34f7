// What a person saves on the page protects a branch in every profile, before the upgrade to DSH 0.2 and after it.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { hostVersions } from '../support/dsh/versions.ts'
import { runHeadless, type World } from '../support/host-world.ts'
import { bash } from '../support/model.ts'
import { launchBrowser, startApp } from './app.ts'
import { openSettings } from './form.ts'

const BRANCHES = ['main', 'prod']

async function protectedInHeadless(world: World): Promise<string[]> {
  world.model.scripts.Go = BRANCHES.map((name) => bash(`git push origin --delete ${name}`))
  const results = await runHeadless({ ...world, profileName: 'headless' }, 'Go')
  return BRANCHES.filter((_, index) => results[index].includes('[protected-branch]'))
}

test('a branch protected on the page of DSH 0.1 stays so in both profiles of 0.2, until it is removed', async ({
  skip,
}) => {
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const old = await startApp(browser, { host: '0.1' })
  onTestFinished(old.close)
  const before = await openSettings(await old.openTab())
  await before.control('protectedBranches').fill('main')
  await before.save()
  await old.closeTabs()
  expect(await protectedInHeadless(old.world)).toEqual(['main'])
  skip(!hostVersions.includes('0.2'))

  // The host imports the file into whichever profile starts first, so that is not the page's.
  const upgraded = await startApp(browser, { host: '0.2' }, async (world) => {
    copyFileSync(join(old.world.home, 'settings.yaml'), join(world.home, 'settings.yaml'))
    expect(await protectedInHeadless(world)).toEqual(['main'])
  })
  onTestFinished(upgraded.close)
  const after = await openSettings(await upgraded.openTab())
  expect(await after.control('protectedBranches').inputValue()).toBe('main')
  await after.control('protectedBranches').fill('prod')
  await after.save()
  expect(await protectedInHeadless(upgraded.world)).toEqual(['prod'])
}, 600_000)
