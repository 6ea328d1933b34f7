import { existsSync } from 'node:fs'
import { findExecutable } from '../../repo/executable.ts'
import { Failure } from '../../text/failure.ts'
import { AGENT_NAMES, AGENTS, type AgentName } from '../agents/index.ts'

/** An agent that lives in an editor is not on PATH, but has left its folder of settings. */
export const isOnMachine = (name: AgentName): boolean =>
  findExecutable(name, process.env) !== undefined || existsSync(AGENTS[name].userFolder(process))

export function agentsOnMachine(): AgentName[] {
  const found = AGENT_NAMES.filter(isOnMachine)
  if (found.length > 0) return found
  const names = AGENT_NAMES.join(', ')
  throw new Failure({
    en: `No agent was found on this machine. Name one: ${names}; or git.`,
    zh: `本机未找到智能体。请指定其一：${names}，或 git。`,
  })
}
