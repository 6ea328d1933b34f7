// The plugin's browser half: its settings page, and its cards in the chat.
import { useSyncExternalStore, type ReactNode } from 'react'
import { addChatRow, addSettingsPage, clientOf, fillSlot, type BrowserContext } from '../dsh/adapter/browser.ts'
import chatStyles from './chat/chat.css'
import { CommandCard } from './chat/command-card.tsx'
import { commandRow, COMMANDS } from './chat/command-row.ts'
import { ToolCard } from './chat/tool-card.tsx'
import { toolRow } from './chat/tool-row.ts'
import { FullAccessConfirmation } from './full-access.tsx'
import { languageOf, LocaleContext, reportLanguage } from './locale.ts'
import { createEditor } from './settings/editor.ts'
import pageStyles from './settings/page.css'
import { Page } from './settings/page.tsx'
import sharedStyles from './shared.css'

export const inject = ['slots', 'locale', 'connection']

function addStyles(): () => void {
  const sheet = Object.assign(document.createElement('style'), { textContent: sharedStyles + pageStyles + chatStyles })
  document.head.append(sheet)
  return () => sheet.remove()
}

export function apply(ctx: BrowserContext): void {
  const host = clientOf(ctx, 'gitkeel')
  const reviews = clientOf(ctx, 'gitkeel-review')
  const editor = createEditor(host, sessionStorage)

  const language = () => languageOf(ctx)
  const onLanguage = (listener: () => void) => ctx.locale.subscribe(listener)
  const Localized = ({ children }: { children: ReactNode }) => (
    <LocaleContext.Provider value={useSyncExternalStore(onLanguage, language)}>{children}</LocaleContext.Provider>
  )
  const localized = (view: ReactNode) => <Localized>{view}</Localized>

  reportLanguage(ctx, host)
  ctx.effect(addStyles)
  addSettingsPage(ctx, () => localized(<Page editor={editor} />))
  fillSlot(ctx, { name: 'shell.overlay', id: 'gitkeel' }, () => localized(<FullAccessConfirmation ctx={ctx} />))
  addChatRow(ctx, toolRow, (outcome) => localized(<ToolCard outcome={outcome} />))
  addChatRow(ctx, commandRow, (command) => localized(<CommandCard command={command} reviews={reviews} />))
  // The host's own row for a command is folded, and does not show in a session that has had no message yet.
  for (const key of COMMANDS)
    fillSlot(ctx, { name: 'conversation.chat.commandview', key }, () => <i className="gitkeel-replaced" />)
}
