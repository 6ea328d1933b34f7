import type { Context } from '@deepseek-ai/cordis'
import type { PresetSpec } from '@deepseek-ai/dsh-permission-presets'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** DSH 0.2. Open pages fetch the menu of presets again. */
    'permission-presets/catalog-changed'(): void
  }
}

interface Catalog {
  readonly defaultOptions: readonly { readonly value: string }[]
}

interface PresetTable {
  presets?: Record<string, PresetSpec>
  /** DSH 0.2 */
  catalog?(this: PresetTable): Catalog
}

/**
 * Adds a permission preset to the session's menu for as long as `ctx` lives, unless the name is taken. The host's only
 * public way is a patch, which replaces the whole table and so would lose the presets of the user or of another plugin.
 * Returns the function that has open pages show the preset's wording anew.
 */
export function offerPreset(ctx: Context, name: string, preset: PresetSpec): () => void {
  const table = ctx.permissionPresets as unknown as PresetTable
  const { presets } = table
  const { catalog } = Object.getPrototypeOf(table) as PresetTable
  const announce = () => ctx.root.emit('permission-presets/catalog-changed')
  if (!presets || ctx.permissionPresets.names.includes(name)) return () => {}

  // The host checks a default against its configuration alone, and would roll this one back without a word.
  function catalogWithoutDefault(this: PresetTable): Catalog {
    const all = catalog!.call(this)
    return { ...all, defaultOptions: all.defaultOptions.filter(({ value }) => value !== name) }
  }

  ctx.effect(() => {
    // A copy, since the table is the row's configuration, and DSH 0.2 restarts a row that differs from its patch.
    table.presets = { ...presets, [name]: preset }
    if (catalog) table.catalog = catalogWithoutDefault
    announce()
    return () => {
      delete table.presets![name]
      delete table.catalog
      announce()
    }
  })
  return announce
}
