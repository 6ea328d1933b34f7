import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { parse } from 'yaml'
import type { World } from '../support/host-world.ts'
import { launchBrowser, startApp, type App } from './app.ts'

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 60_000 })

/** One web app for all the tests of a `describe`, which each begin with no tab open and nothing saved. */
export function shareApp(options: Parameters<typeof startApp>[1], prepare?: Parameters<typeof startApp>[2]): App {
  const app = {} as App
  let browser
  beforeAll(async () => {
    browser = await launchBrowser()
    Object.assign(app, await startApp(browser, options, prepare))
  })
  afterEach(async () => {
    await app.closeTabs()
    editByHand(app.world, '')
  })
  afterAll(async () => {
    await app.close?.()
    await browser.close()
  })
  return app
}

export const savedFile = ({ host, home }: World): string =>
  join(home, host === '0.1' ? 'settings.yaml' : 'plugins/dsh-gitkeel/settings.yaml')

export const savedSettings = (world: World) => parse(readFileSync(savedFile(world), 'utf8'))?.gitkeel ?? {}

/** Replaces the plugin's settings with this YAML, as an editor would, and leaves the host's own sections. */
export function editByHand(world: World, yaml: string): void {
  const file = savedFile(world)
  const others = existsSync(file) ? readFileSync(file, 'utf8').replace(/^gitkeel:.*\n(?: .*\n)*/m, '') : ''
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, `${others}gitkeel:\n${yaml.replace(/^/gm, '  ')}\n`)
}
