import type { Message } from '../../text/message.ts'
import type { HookScope } from '../agents/agent.ts'
import { AGENT_NAMES, type AgentName } from '../agents/index.ts'

export type InstallTarget = AgentName | 'git'

export const TARGETS: readonly InstallTarget[] = [...AGENT_NAMES, 'git']

/** A file's text, or undefined when there is no such file. */
export type HookText = string | undefined

/** One file in which a hook can be installed. */
export interface HookFile {
  readonly target: InstallTarget
  readonly scope: HookScope
  readonly path: string
  /** The mode of a new file, where it matters. */
  readonly mode?: number
  readonly withHook: (content: HookText) => string
  readonly withoutHook: (text: string) => HookText
  /** What the user should know once the hook is in. */
  readonly notes: readonly Message[]
  /** Runs after the file is written, for a hook that also keeps something elsewhere. */
  readonly register?: (installed: boolean) => void
}
