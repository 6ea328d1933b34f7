import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution, ToolGuard } from '@deepseek-ai/dsh-tools'

interface Guards {
  /** After DSH 0.2.1 */
  checkGuards?(exec: ToolExecution): { readonly reason: string } | undefined
  /** The same before that, when it was private. */
  guardReason?: ToolGuard
}

/** What the host's guards will say to a call. They run after approval, and nobody should be asked in vain. */
export function foreseeDenial(ctx: Context, exec: ToolExecution): string | undefined {
  const tools = ctx.tools as unknown as Guards
  return tools.checkGuards ? tools.checkGuards(exec)?.reason : tools.guardReason?.(exec)
}
