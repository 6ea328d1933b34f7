// The language of denials and questions: the one saved in the host, else the page's, else the system's.
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Entry } from '@deepseek-ai/cordis-plugin-loader'
import { valueAt } from '../config/changes.ts'
import { localeOf } from '../repo/locale.ts'
import type { Locale } from '../text/message.ts'
import { type Profile, profileOf, webPatchFiles } from './adapter/profile.ts'
import { rowConfigIn, sectionIn } from './settings/files.ts'

export interface Language {
  locale(): Locale
  /** The language that a browser has just begun to show. */
  notePageLocale(locale: Locale): void
}

const ROW = 'locale'

const preferenceIn = (section: unknown) => valueAt(section, ['preference'])

/** DSH 0.1. Only the web app registers the section, so it is read from the host's copy of the whole file. */
function inDocument(ctx: Context): unknown {
  const settings = ctx.get('settings') as { document?: unknown } | undefined
  return preferenceIn(valueAt(settings?.document, [ROW]))
}

/** DSH 0.2. `settings.describe()` would tell too, but it parses every patch and throws for a slip in one. */
function inProfile(ctx: Context, { home }: Profile): () => unknown {
  const row: Entry | undefined = [...(ctx.get('loader')?.entries() ?? [])].find(({ options }) => options.id === ROW)
  if (row) return () => preferenceIn(row.options.config)
  const elsewhere = [
    ...webPatchFiles(home).map((file) => rowConfigIn(file, ROW)),
    ...['settings.yaml', 'settings.yaml.imported'].map((name) => sectionIn(join(home, name), ROW)),
  ]
  const preference = elsewhere.map(preferenceIn).find(Boolean)
  return () => preference
}

export function followLanguage(ctx: Context, onChange: () => void): Language {
  const profile = profileOf(ctx)
  let saved = profile ? undefined : () => inDocument(ctx)
  let page: Locale | undefined
  let announced: Locale | undefined

  function locale(): Locale {
    const preference = (saved ??= inProfile(ctx, profile!))()
    const chosen = typeof preference === 'string' ? (/^zh/i.test(preference) ? 'zh' : 'en') : undefined
    const now = chosen ?? page ?? localeOf(process.env)
    const before = announced
    announced = now
    if (before && before !== now) onChange()
    return now
  }

  ctx.on('settings/document-updated', (section) => section === ROW && locale())
  return {
    locale,
    notePageLocale(shown) {
      page = shown
      locale()
    },
  }
}
