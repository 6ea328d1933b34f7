import type { Context } from '@deepseek-ai/cordis'
import type { SettingsNamespace, SettingsProvider } from '@deepseek-ai/dsh-settings'
import z from '@deepseek-ai/schemastery'
import type { Locale } from '../../text/message.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** DSH 0.2 has changed a volatile field of this row. */
    'loader/volatile-update'(): void
  }
}

/** DSH 0.2, which edits a row's configuration in place. */
interface RowSettings {
  configure(options: { auto: boolean }, fiber: Context['fiber']): () => void
}

/** A row's configuration, with each field behind a reference that the host may update. */
export type LiveConfig<Values> = { readonly [Key in keyof Values]: { get(): Values[Key] } }

/** The row's `Config`: DSH 0.2 changes only volatile fields without a restart. */
export function liveSchema<Values>(schema: z<Values>): z<Values, LiveConfig<Values>> {
  const fields = Object.entries(schema.dict ?? {}).map(([key, field]) => [key, field.volatile()])
  return z.object(Object.fromEntries(fields)) as z
}

/** Reads the fields afresh at each call. Keys that the schema does not know are left out. */
function readerOf<Values>(schema: z<Values>, config: LiveConfig<Values>): () => Values {
  const keys = Object.keys(schema.dict ?? {}) as (keyof Values)[]
  return () => Object.fromEntries(keys.map((key) => [key, config[key].get()])) as Values
}

export interface SettingsSource<Values> {
  /** Equal to the row's id, which is the namespace in DSH 0.2. */
  readonly namespace: string
  readonly schema: z<Values>
  readonly config: LiveConfig<Values>
  onChange(): void
}

export interface LiveSettings<Values> {
  /** The user's saved settings, over the row's configuration. */
  get(): Values
  /** Why the saved settings do not fit the schema. Until they do, the row's configuration alone is in force. */
  error(): Error | undefined
}

export function followSettings<Values>(ctx: Context, source: SettingsSource<Values>): LiveSettings<Values> {
  const { namespace, schema, config, onChange } = source
  const readRow = readerOf(schema, config)
  let scope: { get(): Values } | undefined
  let failure: { readonly error: Error; readonly settings: SettingsProvider } | undefined

  function register(settings: SettingsProvider): void {
    try {
      scope = settings.register(namespace as SettingsNamespace, schema, { base: readRow() })
    } catch (error) {
      if (!failure) ctx.logger.warn(`The saved settings are invalid: ${(error as Error).message}`)
      failure = { error: error as Error, settings }
      return
    }
    failure = undefined
    onChange()
  }

  ctx.on('loader/volatile-update', onChange)
  ctx.on('settings/updated', (changed) => changed === namespace && onChange())
  ctx.inject(['settings'], (child) => {
    const settings = child.settings as SettingsProvider | RowSettings
    if ('register' in settings) register(settings)
    else child.effect(() => settings.configure({ auto: false }, ctx.fiber))
  })
  return {
    get() {
      // The host announces no edit to a section that it has refused, so each use tries again.
      if (failure) register(failure.settings)
      return scope?.get() ?? readRow()
    },
    error: () => failure?.error,
  }
}

function localeSection(settings: SettingsProvider): unknown {
  if (typeof settings.register !== 'function') return settings.describe().find(({ ns }) => ns === 'locale')?.value
  // Only the web app registers this namespace. A headless run has the user's choice in the stored document alone.
  const { document } = settings as unknown as { document?: { locale?: unknown } }
  return settings.get('locale' as SettingsNamespace) ?? document?.locale
}

/** The host's language. With no preference it is Chinese, as in dsh-git-conventions; one that we lack becomes English. */
export function localeOf(ctx: Context): Locale {
  const settings = ctx.get('settings')
  const { preference = 'zh' } = ((settings && localeSection(settings)) ?? {}) as { preference?: string }
  return preference === 'zh' ? 'zh' : 'en'
}
