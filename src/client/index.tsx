// The plugin's browser half: a tab under Settings → Plugins.
import { detached, withSettingsStore, type BrowserContext, type SettingsStore } from '../dsh/adapter/browser.ts'
import { createEditor } from './editor.ts'
import styles from './page.css'
import { Page } from './page.tsx'

const SLOT = 'settings.plugins.tab'

export const inject = ['slots', 'locale']

function addStyles(): () => void {
  const sheet = Object.assign(document.createElement('style'), { textContent: styles })
  document.head.append(sheet)
  return () => sheet.remove()
}

function addTab(ctx: BrowserContext, store: SettingsStore): void {
  const editor = createEditor(store)
  const language = detached(ctx.locale)
  const tab = { name: SLOT, id: 'gitkeel', order: 20, label: () => 'Gitkeel' }
  ctx.effect(() => editor.dispose)
  ctx.slots.inject(SLOT, () => ctx.slots.register(tab, () => <Page editor={editor} language={language} />))
}

export function apply(ctx: BrowserContext): void {
  ctx.effect(addStyles)
  withSettingsStore(ctx, 'gitkeel', addTab)
}
