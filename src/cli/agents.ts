export type AgentName = 'claude' | 'codex' | 'gemini'

/** How an agent speaks to a hook. */
export interface Agent {
  readonly title: string
  readonly event: string
  readonly shellTool: string
  /** Never `allow`: in Claude Code that would skip the user's own permission prompt. */
  readonly noObjection: string
  readonly deny: (reason: string) => object
  /** Absent where the agent cannot put a question to the user. */
  readonly ask?: (reason: string) => object
}

const permission = (decision: 'ask' | 'deny') => (reason: string) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: decision, permissionDecisionReason: reason },
})

export const AGENTS: Readonly<Record<AgentName, Agent>> = {
  claude: {
    title: 'Claude Code',
    event: 'PreToolUse',
    shellTool: 'Bash',
    noObjection: '',
    deny: permission('deny'),
    ask: permission('ask'),
  },
  // Codex counts `ask` as a failed hook, and runs the command.
  codex: { title: 'Codex', event: 'PreToolUse', shellTool: 'Bash', noObjection: '', deny: permission('deny') },
  gemini: {
    title: 'Gemini CLI',
    event: 'BeforeTool',
    shellTool: 'run_shell_command',
    noObjection: '{}',
    deny: (reason) => ({ decision: 'deny', reason }),
    ask: (reason) => ({ decision: 'ask', reason, systemMessage: reason }),
  },
}

export const isAgentName = (name: string): name is AgentName => Object.hasOwn(AGENTS, name)
