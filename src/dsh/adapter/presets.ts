import type { Context } from '@deepseek-ai/cordis'
import type { PresetSpec } from '@deepseek-ai/dsh-permission-presets'

/**
 * Adds a permission preset for as long as `ctx` lives, unless the name is taken. The host's only public way is a
 * patch, which replaces the whole table and so would lose the presets of the user or of another plugin.
 */
export function offerPreset(ctx: Context, name: string, preset: PresetSpec): void {
  const { presets } = ctx.permissionPresets as unknown as { presets?: Record<string, PresetSpec> }
  if (!presets || !Object.isExtensible(presets) || ctx.permissionPresets.names.includes(name)) return
  ctx.effect(() => {
    presets[name] = preset
    return () => delete presets[name]
  })
}
