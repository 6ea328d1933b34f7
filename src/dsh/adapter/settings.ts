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

function valuesOf<Values>(config: LiveConfig<Values>): Values {
  const fields = Object.entries<{ get(): unknown }>(config)
  return Object.fromEntries(fields.map(([key, field]) => [key, field.get?.()])) as Values
}

export interface SettingsSource<Values> {
  /** Equal to the row's id, which is the namespace in DSH 0.2. */
  readonly namespace: string
  readonly schema: z<Values>
  readonly config: LiveConfig<Values>
  onChange(values: Values): void
  /** The saved settings do not fit the schema, so the row's own configuration stays in force. */
  onInvalid(error: Error): void
}

/** Returns the row's configuration, and reports the user's saved settings and every later change. */
export function followSettings<Values>(ctx: Context, source: SettingsSource<Values>): Values {
  const { namespace, schema, config, onChange, onInvalid } = source
  const base = valuesOf(config)
  ctx.on('loader/volatile-update', () => onChange(valuesOf(config)))
  ctx.inject(['settings'], (child) => {
    const settings = child.settings as SettingsProvider | RowSettings
    if (!('register' in settings)) {
      child.effect(() => settings.configure({ auto: false }, ctx.fiber))
      return
    }
    try {
      const scope = settings.register(namespace as SettingsNamespace, schema, { base })
      onChange(scope.get())
      child.on('settings/updated', (changed) => changed === namespace && onChange(scope.get()))
    } catch (error) {
      onInvalid(error as Error)
    }
  })
  return base
}

/** The host's language. With no preference the host speaks Chinese; a language that we lack becomes English. */
export function localeOf(ctx: Context): Locale {
  const settings = ctx.get('settings')
  const saved =
    settings && 'register' in settings
      ? settings.get('locale' as SettingsNamespace)
      : (settings as SettingsProvider | undefined)?.describe().find(({ ns }) => ns === 'locale')?.value
  const { preference = 'zh' } = (saved ?? {}) as { preference?: string }
  return preference === 'zh' ? 'zh' : 'en'
}
