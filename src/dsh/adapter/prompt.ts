import type { Context } from '@deepseek-ai/cordis'
import type { AssembleContext, PromptAssembly } from '@deepseek-ai/dsh-system-prompt'

/** After DSH 0.2.1 a prompt's assembly no longer has the tools, so they can be neither reworded nor hidden there. */
export type Assembly = Omit<PromptAssembly, 'tools'> & Partial<Pick<PromptAssembly, 'tools'>>

type Amend = (assembly: Assembly, context: AssembleContext) => Assembly | Promise<Assembly>

/** Changes each prompt once the listeners that came earlier have. Whatever `amend` throws, the turn goes on. */
export function amendPrompts(ctx: Context, amend: Amend, options: { prepend?: boolean } = {}): void {
  let hasFailed = false
  ctx.on(
    'system-prompt/assemble',
    async (_draft, context, next) => {
      const assembly = await next()
      try {
        return (await amend(assembly, context)) as PromptAssembly
      } catch (error) {
        const { message } = error as Error
        const notice = {
          en: `This version of DSH does not take gitkeel's text for the prompt (${message}). Commands are still checked.`,
          zh: `此版本的 DSH 不接受 gitkeel 的提示词文本（${message}）。命令仍会受到检查。`,
        }
        if (!hasFailed) ctx.gitkeel.note(context.agent, notice[ctx.gitkeel.locale()])
        hasFailed = true
        return assembly
      }
    },
    options,
  )
}
