// The adapter's browser half. The browser's `Context` has other services than Node's, so it is described here.
import type { SettingsPathOp } from '@deepseek-ai/dsh-settings'

export type Change = SettingsPathOp

export interface Observable<Value> {
  subscribe(listener: () => void): () => void
  getSnapshot(): Value
}

export interface SavedSettings {
  readonly status: 'loading' | 'ready' | 'unavailable'
  readonly value: unknown
  /** What the profile sets, beneath the user's own values. */
  readonly base: unknown
  readonly revision: number | undefined
  readonly writable: boolean
}

export type SaveResult = { readonly kind: 'saved' | 'conflict' } | { readonly kind: 'refused'; readonly cause?: string }

export interface SettingsStore extends Observable<SavedSettings> {
  /** Applies all changes or none, and none if the settings have moved on from `revision`. */
  save(changes: readonly Change[], revision: number | undefined): Promise<SaveResult>
}

type MutateReply = { ok: true; value: unknown } | { ok: false; error: { code: string; message: string } }

export interface BrowserContext {
  inject(services: string[], start: (ctx: BrowserContext) => void): unknown
  effect(start: () => () => void): unknown
  readonly locale: Observable<{ readonly active: string }>
  readonly slots: {
    inject(slot: string, register: () => () => void): unknown
    register(entry: { name: string; id: string; order: number; label(): string }, view: () => unknown): () => void
  }
  /** DSH 0.1 */
  readonly settingsScope: {
    bind(spec: { namespace: string }): Observable<SavedSettings>
    describe(): { acceptView(view: unknown): void }
  }
  /** DSH 0.1 */
  readonly connection: { api: { settings: { mutate(request: object): Promise<{ result: MutateReply }> } } }
  /** DSH 0.2 */
  readonly configForms: {
    get(row: string): Observable<SavedSettings> & { mutate(changes: unknown, revision?: number): Promise<boolean> }
  }
}

/** The host's stores are class instances, whose methods React would call without `this`. */
export function detached<Value>(source: Observable<Value>): Observable<Value> {
  return { subscribe: (listener) => source.subscribe(listener), getSnapshot: () => source.getSnapshot() }
}

function scopeStore(ctx: BrowserContext, namespace: string): SettingsStore {
  return {
    ...detached(ctx.settingsScope.bind({ namespace })),
    // The scope's own `set` writes one field at a time, and resolves even when the host refuses.
    async save(ops, expectedRevision) {
      const { result } = await ctx.connection.api.settings.mutate({ ns: namespace, ops, expectedRevision })
      if (!result.ok) {
        const { code, message } = result.error
        return code === 'settings-conflict' ? { kind: 'conflict' } : { kind: 'refused', cause: message }
      }
      ctx.settingsScope.describe().acceptView(result.value)
      return { kind: 'saved' }
    },
  }
}

function formStore(ctx: BrowserContext, row: string): SettingsStore {
  const form = ctx.configForms.get(row)
  return {
    ...detached(form),
    async save(changes, revision) {
      if (await form.mutate(changes, revision)) return { kind: 'saved' }
      return { kind: form.getSnapshot().revision === revision ? 'refused' : 'conflict' }
    },
  }
}

/**
 * Calls `start` with the saved settings, from whichever service this host has, and with the slot for their page.
 * DSH 0.2 has rebuilt its Plugins page, so there ours is a section of its own, which both lines can show.
 */
export function withSettingsStore(
  ctx: BrowserContext,
  namespace: string,
  start: (ctx: BrowserContext, store: SettingsStore, slot: string) => void,
): void {
  ctx.inject(['settingsScope', 'connection'], (child) =>
    start(child, scopeStore(child, namespace), 'settings.plugins.tab'),
  )
  ctx.inject(['configForms'], (child) => start(child, formStore(child, namespace), 'settings.section'))
}
