import type { ZodObject } from 'zod'
import type { ReviewSettings } from '../config/groups/review.ts'
import type { LintOptions } from '../lint/rule.ts'
import type { ChangeTarget } from '../repo/snapshot/types.ts'
import { Failure } from '../text/failure.ts'
import type { Locale, Message } from '../text/message.ts'
import type { Tool } from '../tools/tool.ts'
import type { Project } from './project.ts'
import type { Depth } from './scales.ts'
import type { ReviewedTree } from './workers/tree.ts'

/** A change, and how deeply to review it. */
export interface Request extends ChangeTarget {
  readonly mode?: Depth | undefined
  /** Only the changed files at or under these, which are relative to the root. */
  readonly paths?: readonly string[] | undefined
}

export interface WorkerAssignment {
  readonly label: string
  readonly persona: string
  readonly prompt: string
  /** The JSON Schema of the reply. */
  readonly schema: object
  /** All that the worker may read. */
  readonly tree: ReviewedTree
  /** `read`, `grep` and `glob`, over that tree. */
  readonly tools: readonly Tool<void, ZodObject, { readonly text: string }>[]
  /** To call when the model first responds. Workers with the same text wait for that, to be served from its cache. */
  onResponse(): void
}

/**
 * Has a worker with a fresh context, and no way to write, do one assignment, and resolves to its reply: an object, or
 * text that holds one. It rejects when there is none, and must settle once `signal` aborts.
 */
export type Worker = (assignment: WorkerAssignment, signal: AbortSignal) => Promise<unknown>

/** What every worker would meet, such as a wrong key or an empty balance. It ends the run at once. */
export class WorkersUnavailable extends Failure {}

/** A wrong key, an empty balance, a refused account and an unknown model or address. */
const LASTING_STATUSES = [401, 402, 403, 404]

/** A provider's error, in its own words. */
export function providerFailure(words: string, status: number | undefined): Failure {
  const text = { en: `The model's provider says: ${words}`, zh: `模型提供方返回：${words}` }
  return LASTING_STATUSES.includes(status!) ? new WorkersUnavailable(text) : new Failure(text)
}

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
  /** What the author says of the change besides the commit messages, such as the text of a pull request. */
  readonly description?: string | undefined
  readonly signal: AbortSignal
  /** Resolves when the user approves, and otherwise rejects with the reason. */
  confirm(question: Message): Promise<void>
  /** Each line replaces the one before, except the estimate of the cost, which comes before any call. */
  progress(line: string, kind?: 'estimate'): void
}
