// The plugin's browser half: its page in the settings.
import { detached, withSettingsStore, type BrowserContext, type SettingsStore } from '../dsh/adapter/browser.ts'
import { createEditor } from './editor.ts'
import styles from './page.css'
import { Page } from './page.tsx'

export const inject = ['slots', 'locale']

function addStyles(): () => void {
  const sheet = Object.assign(document.createElement('style'), { textContent: styles })
  document.head.append(sheet)
  return () => sheet.remove()
}

function addPage(ctx: BrowserContext, store: SettingsStore, slot: string): void {
  const editor = createEditor(store)
  const language = detached(ctx.locale)
  const entry = { name: slot, id: 'gitkeel', order: 20, label: () => 'Gitkeel' }
  ctx.effect(() => editor.dispose)
  ctx.slots.inject(slot, () => ctx.slots.register(entry, () => <Page editor={editor} language={language} />))
}

export function apply(ctx: BrowserContext): void {
  ctx.effect(addStyles)
  withSettingsStore(ctx, 'gitkeel', addPage)
}
