import { resolve } from 'node:path'
import type { Answer } from '../../analysis/index.ts'
import type { ShellName } from '../../guard/shells.ts'
import type { AgentProcess, ToolEvent } from '../agents/agent.ts'
import { AGENTS, shellToolOf, type AgentName } from '../agents/index.ts'

/** A command that an agent is about to run. */
export interface AgentCall {
  readonly agent: AgentName
  readonly command: string
  readonly cwd: string
  readonly shell: ShellName
  readonly canAsk: Answer
  readonly session?: unknown
  /** Tells this attempt from another with the same command. */
  readonly id?: unknown
}

/** A denial says that nothing ran, which would be untrue at these. */
const AFTER_THE_CALL = /^(PostToolUse|AfterTool)/i

/** The call that an event announces, or nothing when no command is about to run. Throws when the event is malformed. */
export function callIn(event: ToolEvent, name: AgentName, running: AgentProcess): AgentCall | undefined {
  if (AFTER_THE_CALL.test(String(event.hook_event_name))) return undefined
  const agent = AGENTS[name]
  const tools = { ...agent.guestTools, ...agent.tools }
  const tool = event.tool_name ?? shellToolOf(agent)
  if (typeof tool !== 'string' || !Object.hasOwn(tools, tool)) {
    const isMisdirected = typeof tool !== 'string' || Object.values(AGENTS).map(shellToolOf).includes(tool)
    if (isMisdirected) throw new TypeError(`${agent.title} has no tool ${JSON.stringify(tool)}`)
    return undefined
  }

  const cwd = folderFrom(event.cwd)
  const found = tools[tool]!(Object(event.tool_input), cwd)
  if (!found) return undefined
  return {
    agent: name,
    command: found.command,
    cwd: resolve(cwd, folderFrom(found.folder)),
    shell: found.shell ?? agent.shell(running, event),
    canAsk: agent.canAsk(event, running),
    session: event.session_id,
    id: event.tool_use_id ?? event.timestamp,
  }
}

const folderFrom = (value: unknown): string => (typeof value === 'string' ? value : '.')
