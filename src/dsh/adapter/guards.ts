import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution, ToolGuard } from '@deepseek-ai/dsh-tools'

/**
 * What the host's guards will say to a call. They run after approval, and the host has no public way to hear them
 * sooner. Where its own method is missing, the user may be asked about a call that another plugin then denies.
 */
export function foreseeDenial(ctx: Context, exec: ToolExecution): string | undefined {
  return (ctx.tools as unknown as { guardReason?: ToolGuard }).guardReason?.(exec)
}
