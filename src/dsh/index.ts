// The plugin's main row. It injects nothing: each piece waits for its own service, since an unmet row stops the host.
import type { Context } from '@deepseek-ai/cordis'
import { hostSchema } from '../config/host-schema.ts'
import { offerPreset } from './adapter/presets.ts'
import { installGuard } from './guard.ts'
import { createService } from './service.ts'
import type { RowConfig } from './settings/store.ts'
import { installStatusCommand } from './status.ts'
import { installWorktreePolicy } from './worktree-policy.ts'

export const name = 'gitkeel'

/** DSH 0.2 changes a volatile configuration without restarting the row. */
export const Config = hostSchema.volatile()

function offerFullAccessThatAsks(ctx: Context): void {
  offerPreset(ctx, 'danger-full-access-ask', {
    sandbox: 'danger-full-access',
    approval: 'ask',
    description: 'Full file access, with approval prompts.',
  })
}

export function apply(ctx: Context, config: RowConfig): void {
  ctx.provide('gitkeel', createService(ctx, config))
  ctx.inject(['gitkeel', 'tools'], installGuard)
  ctx.inject(['gitkeel', 'systemPrompt'], installWorktreePolicy)
  ctx.inject(['gitkeel', 'commands'], installStatusCommand)
  ctx.inject(['permissionPresets'], offerFullAccessThatAsks)
}
