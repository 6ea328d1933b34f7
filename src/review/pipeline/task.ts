import type { z } from 'zod'
import type { Message } from '../../text/message.ts'
import { editHistory } from '../findings/history.ts'
import type { LedgerEvent } from '../ledger/records.ts'
import type { ReviewRun } from '../ledger/state.ts'
import type { ReviewPlan } from '../plan/plan.ts'
import type { Session } from '../session.ts'
import type { TaskAnswer } from '../workers/answers.ts'

/** A run while it is being worked on. `run` and `state` follow the ledger as records are added. */
export type Review = ReturnType<typeof reviewOf>

export const reviewOf = (session: Session, plan: ReviewPlan, run: ReviewRun) => ({
  session,
  plan,
  run,
  state: session.project.ledger.read(),
  history: editHistory(session.project, plan.revision),
})

/** Adds a record, as long as the run's lease is still ours. */
export type Recorder = (event: LedgerEvent) => void

/** One question for one worker. */
export interface Task {
  /** Derived from what is asked, so that a resumed run knows which tasks it has answers for. */
  readonly id: string
  readonly stage: TaskAnswer['stage']
  readonly label: Message
  readonly replySchema: z.ZodType
  /** Set when the answer holds for any run that asks the same. */
  readonly cacheKey?: () => string
  /** The same for tasks whose prompts differ only at the end. */
  readonly sharedText?: string
  prompt(): Promise<string>
  /** Checks a reply against the snapshot. Throws `UnusableReply` when nothing in it can be used. */
  accept(reply: unknown): Promise<TaskAnswer>
}

export const answersOf = <Stage extends TaskAnswer['stage']>({ run }: Review, stage: Stage) =>
  [...run.answers.values()].filter((answer): answer is Extract<TaskAnswer, { stage: Stage }> => answer.stage === stage)
