// Tells the model beforehand not to make worktrees, for as long as the rule `worktree` is on.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { AssembleContext } from '@deepseek-ai/dsh-system-prompt'
import { levelOf } from '../guard/policy.ts'
import type { Message } from '../text/message.ts'
import { amendPrompts, type Assembly } from './adapter/prompt.ts'

const SECTION = 'gitkeel:worktrees'
const SHELL_TOOLS = ['bash', 'pwsh']

const policy: Message = {
  en: 'Create or change a git worktree only when the user explicitly asks, never for isolation, parallel work, review, tests or subagents. If one is refused, carry on here and try no other route.',
  zh: '仅在用户明确要求时才创建或更改 git worktree，不要为了隔离、并行任务、审查、测试或子代理而使用。若被拒绝，请留在当前工作区继续，不要设法绕过。',
}

function inShellDescriptions(assembly: Assembly, text: string): Assembly {
  const tools = assembly.tools?.map((tool) =>
    SHELL_TOOLS.includes(tool.name) ? { ...tool, description: `${tool.description}\n${text}` } : tool,
  )
  return { ...assembly, tools }
}

export function installWorktreePolicy(ctx: Context): void {
  const trials = new WeakSet<AssembleContext>()
  /** An agent's preset can change only between turns, and a trial at each step would double the cost of its prompt. */
  const inThisTurn = new WeakMap<Agent, boolean>()
  const text = () => (levelOf('worktree', ctx.gitkeel.settings()) === 'off' ? '' : policy[ctx.gitkeel.locale()])

  // A preset such as `minimal` drops sections after the last listener has run, so only a trial can tell.
  async function keepsSections(context: AssembleContext): Promise<boolean> {
    const trial = { ...context }
    trials.add(trial)
    const { sections } = await ctx.systemPrompt.assemble(trial)
    return sections.some(({ name }) => name === SECTION)
  }

  async function amend(assembly: Assembly, context: AssembleContext): Promise<Assembly> {
    const { agent } = context
    if (text() === '') return assembly
    const keeps = (agent && inThisTurn.get(agent)) ?? (await keepsSections(context))
    if (agent) inThisTurn.set(agent, keeps)
    return keeps ? assembly : inShellDescriptions(assembly, text())
  }

  ctx.systemPrompt.section({ name: SECTION, order: 120, text })
  ctx.on('agent/status', ({ agent }) => void inThisTurn.delete(agent))
  // First in line, so that other listeners have reworded the shell tools before we add to them, and never see a trial.
  amendPrompts(ctx, amend, { prepend: true })
  ctx.on('system-prompt/assemble', async (draft, context, next) => (trials.has(context) ? draft : next()), {
    prepend: true,
  })
}
