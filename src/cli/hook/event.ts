import { resolve } from 'node:path'
import { AGENTS, type AgentName } from '../agents.ts'

export interface ShellCall {
  readonly command: string
  readonly cwd: string
  readonly shell: 'bash' | 'pwsh'
  /** Claude Code's `dontAsk` mode turns every prompt down unseen. */
  readonly promptsAreOff: boolean
}

interface HookEvent {
  readonly cwd?: unknown
  readonly hook_event_name?: unknown
  readonly permission_mode?: unknown
  readonly tool_name?: unknown
  readonly tool_input?: { readonly command?: unknown; readonly dir_path?: unknown } | null
}

/** A denial says that nothing ran, which would be untrue at these. */
const AFTER_THE_CALL = new Set<unknown>(['PostToolUse', 'PostToolUseFailure', 'AfterTool'])

/** The call that an event announces, or nothing when no shell is about to run. Throws when the event is malformed. */
export function readEvent(input: string, agent: AgentName, platform: NodeJS.Platform): ShellCall | undefined {
  const event = (JSON.parse(input) ?? {}) as HookEvent
  if (AFTER_THE_CALL.has(event.hook_event_name)) return undefined
  const { shellTool, title } = AGENTS[agent]
  const tool = event.tool_name ?? shellTool
  const isPowerShell = tool === 'PowerShell' || (agent === 'gemini' && platform === 'win32')

  if (tool !== shellTool && tool !== 'PowerShell') {
    const isMisdirected = typeof tool !== 'string' || Object.values(AGENTS).some((other) => other.shellTool === tool)
    if (isMisdirected) throw new TypeError(`${title} has no tool ${JSON.stringify(tool)}`)
    return undefined
  }

  const command = event.tool_input?.command
  if (typeof command !== 'string') throw new TypeError('tool_input.command is not a string')
  return {
    command,
    cwd: resolve(folderFrom(event.cwd), folderFrom(event.tool_input?.dir_path)),
    shell: isPowerShell ? 'pwsh' : 'bash',
    promptsAreOff: event.permission_mode === 'dontAsk',
  }
}

const folderFrom = (value: unknown): string => (typeof value === 'string' ? value : '.')
