// The entry for agents that load gitkeel into their own process. The module that `gitkeel install` writes imports it.
import { localeOf } from '../repo/locale.ts'
import type { HookOutcome, ToolEvent } from './agents/agent.ts'
import type { AgentName } from './agents/index.ts'
import { answerEvent } from './hook/event.ts'

export function answer(event: ToolEvent, agent: AgentName, userWide: boolean): HookOutcome {
  const { env, platform } = process
  return answerEvent(event, agent, { env, platform, locale: localeOf(env), userWide }).outcome
}
