import type { Message } from '../../text/message.ts'
import type { Scope } from '../agents/agent.ts'
import { AGENT_NAMES, type AgentName } from '../agents/index.ts'

export type Target = AgentName | 'git'

export const TARGETS: readonly Target[] = [...AGENT_NAMES, 'git']

/** A file's text, or undefined when there is no such file. */
export type Content = string | undefined

/** One file in which a hook can be installed. */
export interface HookFile {
  readonly target: Target
  readonly scope: Scope
  readonly path: string
  /** The mode of a new file, where it matters. */
  readonly mode?: number
  readonly withHook: (content: Content) => string
  readonly withoutHook: (text: string) => Content
  /** What the user should know once the hook is in. */
  readonly notes: () => readonly Message[]
  /** Runs after the file is written, for a hook that also keeps something elsewhere. */
  readonly register?: (installed: boolean) => void
}
