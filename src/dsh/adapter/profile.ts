// DSH 0.2, where settings are the configuration of rows in a profile's cordis.patch.yml.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Context, Fiber } from '@deepseek-ai/cordis'
import type { Entry } from '@deepseek-ai/cordis-plugin-loader'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** The host has changed this row's configuration in place. */
    'loader/volatile-update'(): void
  }
}

export interface Profile {
  readonly name: string
  readonly home: string
  readonly patchPath: string
}

interface ConfigEditor {
  edit(entry: Entry, change: (config: unknown) => unknown): Promise<void>
}

export const profileOf = (ctx: Context) => ctx.get('profileContext') as Profile | undefined

/** The patches of the profiles that have a settings page. */
export const webPatchFiles = (home: string): string[] =>
  ['web', 'desktop'].map((name) => join(home, 'profiles', name, 'cordis.patch.yml'))

export async function editRowConfig(ctx: Context, change: (config: unknown) => unknown): Promise<void> {
  const editor = ctx.get('configEditor') as ConfigEditor | undefined
  await editor?.edit(ctx.fiber.entry!, (config) => change(config) ?? {})
}

/**
 * Reports each change that the host's settings service has made to this row, and no edit of the file by hand.
 * The host announces both alike, but only the service has a configuration checked before it becomes the row's.
 */
export function onRowSaved(ctx: Context, listener: (before: unknown, after: unknown) => void): void {
  const { entry } = ctx.fiber
  let proposal: { readonly before: unknown; readonly after: unknown } | undefined
  function noteProposal(this: Fiber, after: unknown, next: () => unknown): unknown {
    if (this.entry === entry && after !== entry?.options.config) proposal = { before: entry?.options.config, after }
    return next()
  }
  ctx.on('internal/config' as never, noteProposal as never, { prepend: true, global: true })
  ctx.on('loader/volatile-update', () => {
    const made = proposal
    proposal = undefined
    if (made && isDeepStrictEqual(made.after, entry?.options.config ?? {})) listener(made.before, made.after)
  })
}
