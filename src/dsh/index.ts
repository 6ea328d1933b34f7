// The plugin's main row.
import type { Context } from '@deepseek-ai/cordis'
import { Settings } from '../config/settings.ts'
import { liveSchema, type LiveConfig } from './adapter/settings.ts'
import { createService } from './service.ts'

export const name = 'gitkeel'

export const Config = liveSchema(Settings)

export function apply(ctx: Context, config: LiveConfig<Settings>): void {
  ctx.provide('gitkeel', createService(ctx, config))
}
