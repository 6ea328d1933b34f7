import type { z } from 'zod'
import type { Message } from '../../text/message.ts'
import type { History } from '../findings/history.ts'
import type { LedgerEvent } from '../ledger/records.ts'
import type { LedgerState, Run } from '../ledger/state.ts'
import type { Plan } from '../plan/plan.ts'
import type { Session } from '../session.ts'
import type { Answer } from '../workers/answers.ts'

/** A run while it is being worked on. `run` and `state` follow the ledger as records are added. */
export interface Review {
  readonly session: Session
  readonly plan: Plan
  readonly history: History
  readonly state: LedgerState
  readonly run: Run
}

/** Adds a record, as long as the run's lease is still ours. */
export type Recorder = (event: LedgerEvent) => void

/** One question for one worker. */
export interface Task {
  /** Derived from what is asked, so that a resumed run knows which tasks it has answers for. */
  readonly id: string
  readonly stage: Answer['stage']
  readonly label: Message
  readonly replySchema: z.ZodType
  /** Set when the answer holds for any run that asks the same. */
  readonly cacheKey?: string
  prompt(): Promise<string>
  /** Checks a reply against the snapshot. Throws `UnusableReply` when nothing in it can be used. */
  accept(reply: unknown): Promise<Answer>
}

export const answersOf = <Stage extends Answer['stage']>({ run }: Review, stage: Stage) =>
  [...run.answers.values()].filter((answer): answer is Extract<Answer, { stage: Stage }> => answer.stage === stage)
