import type { Agent } from '@deepseek-ai/dsh-agent'

type UserMessage = Parameters<Agent['inject']>[0]

export interface Notice {
  /** Unique in the session. */
  readonly id: string
  /** The line that stands for the notice in the chat. */
  readonly summary: string
  readonly blocks: readonly string[]
}

const PLUGIN = 'dsh-gitkeel'

/** The session format from which a plugin names itself in `kind`. Neither form can be stored in the other's format. */
const OWN_SOURCE_KINDS = 4

/** Logs a message in the session at once. The model reads it at its next step, and is not woken for it. */
export function leaveNotice(agent: Agent, { id, summary, blocks }: Notice): void {
  const sender =
    agent.session.header.version >= OWN_SOURCE_KINDS ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const content = blocks.map((text) => ({ type: 'text', text }))
  agent.inject({ id, role: 'user', content, source: { ...sender, form: 'notice', summary } } as UserMessage)
}
