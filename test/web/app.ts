/// <reference lib="es2024.promise" />
// The real web app in Chromium, which must be on PATH or named by $CHROMIUM.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { execaSync } from 'execa'
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core'
import { parse } from 'yaml'
import type { Locale } from '../../src/text/message.ts'
import { createWorld, dsh, PROFILE } from '../support/host-world.ts'
import { bash } from '../support/model.ts'

const SEND_ATTEMPTS = 5
const SEND_PATIENCE_MS = 10_000

const hostWords = {
  en: { notice: 'Continue', settings: 'Settings', plugins: 'Plugins' },
  zh: { notice: '继续', settings: '设置', plugins: '插件' },
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execaSync('which', ['chromium']).stdout,
    args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
}

function addressOf(server: ReturnType<typeof dsh>): Promise<string> {
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (text: Buffer) => {
      const address = /http:\/\/127\.0\.0\.1:\d+\S*/.exec(String(text))?.[0]
      if (address) resolve(address)
    })
    server.catch(reject)
  })
}

async function callHost(address: string, method: string, payload: object): Promise<void> {
  const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload })
  const headers = { 'content-type': 'application/json' }
  const response = await fetch(new URL(`/api/${method}`, address), { method: 'POST', headers, body })
  const { result } = await response.json()
  if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
}

/** Sends `text` from the composer until `arrived` settles. A tab that is still opening its session drops what is typed. */
async function send(page: Page, text: string, arrived: Promise<unknown>): Promise<void> {
  const composer = page.locator('textarea:enabled').last()
  for (let attempt = 0; attempt < SEND_ATTEMPTS; attempt++) {
    await composer.fill(text)
    await composer.press('Enter')
    if (await Promise.race([arrived.then(() => true), setTimeout(SEND_PATIENCE_MS, false, { ref: false })])) return
  }
  throw new Error(`The host never took the message "${text}"`)
}

export async function startApp(browser: Browser, locale: Locale) {
  const world = await createWorld({ app: 'web-app', locale })
  const server = dsh(world, ['--profile', PROFILE, '--host', '127.0.0.1', '--port', '0', '--no-open'])
  const address = await addressOf(server)
  // The app starts no session without a workspace, and its own picker may be a native dialog.
  await callHost(address, 'workspace.create', { path: world.repo })
  const words = hostWords[locale]
  const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
  let noticeSeen = false

  return {
    world,
    savedSettings: () => parse(readFileSync(join(world.home, 'settings.yaml'), 'utf8')).gitkeel ?? {},
    async openTab(options?: BrowserContextOptions): Promise<Page> {
      const page = await browser.newPage({
        viewport: { width: 1100, height: 900 },
        reducedMotion: 'reduce',
        ...options,
      })
      await page.goto(address)
      if (!noticeSeen) await press(page, words.notice)
      noticeSeen = true
      return page
    },
    /** Goes to Settings → Plugins → Gitkeel, and returns the form. */
    async openForm(page: Page) {
      await press(page, words.settings)
      await press(page, words.plugins)
      await page.getByRole('tab', { name: 'Gitkeel' }).click()
      return page.getByRole('form', { name: 'Gitkeel' })
    },
    /** Chats so that the model runs `command`, and returns what the model got back. */
    async run(page: Page, command: string): Promise<string> {
      const task = `Task ${randomUUID()}`
      const { promise, resolve } = Promise.withResolvers<string>()
      const asked = Promise.withResolvers<void>()
      world.model.scripts[task] = ({ results: [result] }) => {
        asked.resolve()
        if (result === undefined) return bash(command)
        resolve(result)
        return { text: `Finished ${task}` }
      }
      await send(page, task, asked.promise)
      await page.getByText(`Finished ${task}`).first().waitFor()
      return promise
    },
    /** Closes every tab and clears the plugin's saved settings. */
    async reset() {
      await Promise.all(browser.contexts().map((context) => context.close()))
      await callHost(address, 'settings.replace', { ns: 'gitkeel', section: {} })
    },
    async close() {
      server.kill()
      await Promise.allSettled([server])
      world.close()
    },
  }
}
