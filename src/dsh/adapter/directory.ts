import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'

/** DSH 0.2, where a session's directory can change. */
interface WorkingDirectory {
  get(session: Agent['session']): string
}

/** Where the agent's commands run. */
export function directoryOf(ctx: Context, agent: Agent | undefined): string {
  const moving = ctx.get('workingDirectory') as WorkingDirectory | undefined
  return (agent && (moving?.get(agent.session) ?? agent.session.header.cwd)) ?? process.cwd()
}
