import type { ReviewSettings } from '../config/groups/review.ts'
import type { LintOptions } from '../lint/rule.ts'
import type { Target } from '../repo/snapshot/types.ts'
import type { Locale, Message } from '../text/message.ts'
import type { Project } from './project.ts'
import type { Depth } from './scales.ts'

/** A change, and how deeply to review it. */
export interface Request extends Target {
  readonly mode?: Depth | undefined
}

export interface Assignment {
  readonly label: string
  readonly persona: string
  readonly prompt: string
  /** The JSON Schema of the reply. */
  readonly schema: object
}

/**
 * Has a worker with a fresh context, and no way to write, do one assignment, and resolves to its reply.
 * It rejects when there is none, and must settle once `signal` aborts.
 */
export type Worker = (assignment: Assignment, signal: AbortSignal) => Promise<unknown>

/** What the review needs from whoever hosts it, for one call. */
export interface Session {
  readonly project: Project
  readonly settings: ReviewSettings
  /** The language of findings. */
  readonly locale: Locale
  /** The guard's settings, whose rules apply to changed shell code. */
  readonly guard: LintOptions['config']
  /** Missing where the host has no subagents with a fresh context. */
  readonly worker: Worker | undefined
  readonly signal: AbortSignal
  /** Resolves when the user approves, and otherwise rejects with the reason. */
  confirm(question: Message): Promise<void>
  progress(line: string): void
}
