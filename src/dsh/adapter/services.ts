// Each host package adds its service to `Context`. Only types are imported: a missing export would stop the host.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-app-boot'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-jobs'
import type {} from '@deepseek-ai/dsh-permission-presets'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type {} from '@deepseek-ai/dsh-settings'
import type {} from '@deepseek-ai/dsh-subagent'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type {} from '@deepseek-ai/dsh-user-questions'

/** A service that the caller cannot do without, though its row does not inject it. */
export function need<Name extends string & keyof Context>(ctx: Context, name: Name): NonNullable<Context[Name]> {
  const service = ctx.get(name)
  if (!service) throw new Error(`This DSH profile has no "${name}" service.`)
  return service
}
