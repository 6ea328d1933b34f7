/// <reference lib="es2024.promise" />
// What a person does in one tab of the web app, on either host and in either language.
import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import type { Locator, Page } from 'playwright-core'
import type { World } from '../support/host-world.ts'
import { bash, type Step } from '../support/model.ts'

const SEND_ATTEMPTS = 5
const SEND_PATIENCE_MS = 10_000

export type Tab = ReturnType<typeof tabOf>

export function tabOf(page: Page, { host, model }: World) {
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click()
  const composer = page.locator('textarea:enabled, [contenteditable=true]').last()
  const cards = page.locator('.gitkeel-chat-card')

  /** Sends `text` until `arrived` settles. A tab that is still opening its session drops what is typed. */
  async function send(text: string, arrived: Promise<unknown>): Promise<void> {
    for (let attempt = 0; attempt < SEND_ATTEMPTS; attempt++) {
      await composer.fill(text)
      await composer.press('Enter')
      if (await Promise.race([arrived.then(() => true), setTimeout(SEND_PATIENCE_MS, false, { ref: false })])) return
    }
    throw new Error(`The host never took the message "${text}"`)
  }

  /** Chats so that the model takes these steps, and returns what it got back for each. */
  async function chat(...steps: Step[]): Promise<readonly string[]> {
    const task = `Task ${randomUUID()}`
    const asked = Promise.withResolvers<void>()
    const finished = Promise.withResolvers<readonly string[]>()
    model.scripts[task] = ({ results }) => {
      asked.resolve()
      if (results.length === steps.length) finished.resolve(results)
      return steps[results.length] ?? { text: `Finished ${task}` }
    }
    await send(task, asked.promise)
    await page.getByText(`Finished ${task}`).first().waitFor({ timeout: 0 })
    return finished.promise
  }

  return {
    page,
    press,
    composer,
    cards,
    chat,
    run: async (command: string): Promise<string> => (await chat(bash(command)))[0]!,
    /** The host reuses a session that has had no message, with its cards, so one is sent first. */
    async startSession(): Promise<void> {
      await chat()
      await press(/^(New Session|新建?会话)$/i)
      await page.getByText('Finished Task').first().waitFor({ state: 'detached' })
    },
    async grantFullAccess(): Promise<void> {
      await page.getByRole('button', { name: /^Access mode/ }).click()
      await page.getByText('Full access', { exact: true }).click()
      await page.getByRole('checkbox').check()
      await press('Enable Full access')
      await page.getByRole('button', { name: /^Access mode.*Full access$/, disabled: false }).waitFor()
    },
    /** Answers the question that stands in the chat. */
    async choose(label: string): Promise<void> {
      await page.getByRole('radio', { name: label }).click()
      await press('Submit')
    },
    /** Types one of the plugin's slash commands, and returns its card. */
    async command(line: string): Promise<Locator> {
      const card = cards.nth(await cards.count())
      // The space closes the menu of commands, where Enter would only pick one.
      await send(`${line} `, card.waitFor({ timeout: 0 }))
      return card
    },
    async openHostSettings(): Promise<void> {
      if (host === '0.1') return press('Settings')
      await press('Account menu')
      await page.getByRole('menuitem', { name: 'Settings' }).click()
    },
    /** Goes to the plugin's settings, and returns the form. */
    async openForm(): Promise<Locator> {
      if (host === '0.1') await press(/^(Settings|设置)$/)
      await press(/^(Plugins|插件)$/)
      await (host === '0.1' ? page.getByRole('tab', { name: 'Gitkeel' }) : page.getByText('Gitkeel').first()).click()
      return page.getByRole('form', { name: 'Gitkeel' })
    },
  }
}
