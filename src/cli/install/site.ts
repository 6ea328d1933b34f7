import type { Message } from '../../text/message.ts'
import type { AgentName } from '../agents.ts'

export type Target = AgentName | 'git'
export type Scope = 'user' | 'project'

export const TARGETS: readonly Target[] = ['claude', 'codex', 'gemini', 'git']

/** One file in which a hook can be installed. An absent file is the empty text. */
export interface Site {
  readonly target: Target
  readonly scope: Scope
  readonly path: string
  readonly withHook: (text: string) => string
  readonly withoutHook: (text: string) => string
  /** What the user should know once the hook is in. */
  readonly notes: readonly Message[]
  /** Runs after the file is written, for a hook that also keeps something elsewhere. */
  readonly register?: (installed: boolean) => void
}
