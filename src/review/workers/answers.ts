// What remains of a worker's reply once its quotes have been checked. The ledger stores these.
import { z } from 'zod'
import { Finding } from '../findings/finding.ts'
import { TIERS } from '../scales.ts'

export const RiskOpinion = z.object({ tier: z.enum(TIERS), reasons: z.array(z.string()), extraHuman: z.boolean() })

export const Decision = z.enum(['confirm', 'reject', 'pre-existing', 'unverifiable'])

const FindAnswer = z.object({
  stage: z.literal('find'),
  claims: z.array(Finding.omit({ fingerprint: true, context: true, trail: true })),
  /** The cause for each claim that was thrown away. */
  discarded: z.array(z.enum(['badQuote', 'notIntroduced', 'style'])),
  risk: RiskOpinion,
})
export type FindAnswer = z.infer<typeof FindAnswer>

const Vote = z.object({
  candidateId: z.string(),
  decision: Decision,
  reason: z.string(),
  /** It quotes a line that was edited after the candidate was first reported. */
  citesEdit: z.boolean(),
})
export type Vote = z.infer<typeof Vote>

const VerifyAnswer = z.object({ stage: z.literal('verify'), voter: z.int().positive(), votes: z.array(Vote) })

const ArbiterAnswer = z.object({
  stage: z.literal('arbiter'),
  orderedIds: z.array(z.string()),
  summary: z.string(),
  needsHuman: z.boolean(),
})

export const Answer = z.discriminatedUnion('stage', [FindAnswer, VerifyAnswer, ArbiterAnswer])
export type Answer = z.infer<typeof Answer>
