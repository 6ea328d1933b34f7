// The plugin's main row. It injects nothing: each piece waits for its own service, since an unmet row stops the host.
import type { Context } from '@deepseek-ai/cordis'
import { hostSchema } from '../config/host-schema.ts'
import { offerFullAccessThatAsks } from './full-access.ts'
import { installGuard } from './guard/index.ts'
import { installPage } from './page/index.ts'
import { createService } from './service.ts'
import type { LiveRowConfig } from './settings/store.ts'
import { installStatusCommand } from './status.ts'
import { installWorktreePolicy } from './worktree-policy.ts'

export const name = 'gitkeel'

/** DSH 0.2 changes a volatile configuration without restarting the row. */
export const Config = hostSchema.volatile()

export function apply(ctx: Context, config: LiveRowConfig): void {
  ctx.provide('gitkeel', createService(ctx, config))
  ctx.inject(['gitkeel', 'tools'], installGuard)
  ctx.inject(['gitkeel', 'systemPrompt'], installWorktreePolicy)
  ctx.inject(['gitkeel', 'commands'], installStatusCommand)
  ctx.inject(['gitkeel'], installPage)
  ctx.inject(['gitkeel', 'permissionPresets'], offerFullAccessThatAsks)
}
