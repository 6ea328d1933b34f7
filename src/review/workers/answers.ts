// What remains of a worker's reply once its quotes have been checked. The ledger stores these.
import { z } from 'zod'
import { ReviewFinding } from '../findings/finding.ts'
import { TIERS } from '../scales.ts'

export const RiskOpinion = z.object({ tier: z.enum(TIERS), reasons: z.array(z.string()), extraHuman: z.boolean() })

export const Decision = z.enum(['confirm', 'reject', 'pre-existing', 'unverifiable'])

const Claim = ReviewFinding.omit({ fingerprint: true, context: true, trail: true })

export const Claims = z.object({
  claims: z.array(Claim),
  /** Claims whose quote is like no line of the code, in the worker's own words. */
  unplaced: z.array(Claim).default([]),
})
export type Claims = z.infer<typeof Claims>

const FindAnswer = Claims.extend({ stage: z.literal('find'), risk: RiskOpinion })
export type FindAnswer = z.infer<typeof FindAnswer>

const Vote = z.object({
  candidateId: z.string(),
  decision: Decision,
  reason: z.string(),
  /** It quotes a line that was edited after the candidate was first reported. */
  citesEdit: z.boolean(),
  /** Another candidate that the same fix would close. */
  sameAs: z.string().optional(),
})
export type Vote = z.infer<typeof Vote>

const VerifyAnswer = z.object({ stage: z.literal('verify'), voter: z.int().positive(), votes: z.array(Vote) })

export const Ruling = z.object({ orderedIds: z.array(z.string()), summary: z.string(), needsHuman: z.boolean() })

const ArbiterAnswer = Ruling.extend({ stage: z.literal('arbiter') })

export const TaskAnswer = z.discriminatedUnion('stage', [FindAnswer, VerifyAnswer, ArbiterAnswer])
export type TaskAnswer = z.infer<typeof TaskAnswer>
