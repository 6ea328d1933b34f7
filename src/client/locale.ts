import { createContext, useContext } from 'react'
import type { BrowserContext, Client } from '../dsh/adapter/browser.ts'
import type { Locale } from '../text/message.ts'

export const LocaleContext = createContext<Locale>('en')

export const useLocale = (): Locale => useContext(LocaleContext)

export const languageOf = (ctx: BrowserContext): Locale => (ctx.locale.getSnapshot().active === 'zh' ? 'zh' : 'en')

/** Until the user saves a language, only the browser knows which one the page shows. */
export function reportLanguage(ctx: BrowserContext, host: Client<'gitkeel'>): void {
  let reported: Locale | undefined
  function report(): void {
    reported = languageOf(ctx)
    // A lost call is made again when the connection is back.
    host.noteLanguage({ locale: reported }).catch(() => {})
  }
  ctx.on('connection/reset', report)
  // The host also notifies for each dictionary that a plugin adds.
  ctx.effect(() => ctx.locale.subscribe(() => languageOf(ctx) === reported || report()))
  report()
}
