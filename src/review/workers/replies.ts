// What workers are asked to return.
import { z } from 'zod'
import { Failure, verbatim } from '../../text/failure.ts'
import { Quote, Suggestion } from '../findings/finding.ts'
import { SEVERITIES } from '../scales.ts'
import { Decision, RiskOpinion } from './answers.ts'

const MAX_REPLY_BYTES = 2 ** 20

const Echo = z.object({ runId: z.string(), targetId: z.string(), taskId: z.string() })
export type Echo = z.infer<typeof Echo>

/** A wrong line number is for the quote check to correct, so any will do here. */
const Quoted = Quote.extend({ line: z.int(), side: Quote.shape.side.default('after') })

const Reported = Quoted.extend({
  introducedBy: Quoted.optional(),
  kind: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string().trim().min(1),
  evidence: z.string().optional(),
  classOfBug: z.string().optional(),
  suggestion: Suggestion.optional(),
})
export type Reported = z.infer<typeof Reported>

export const FindReply = Echo.extend({
  findings: z.array(Reported),
  declined: z.array(z.string()).optional(),
  risk: RiskOpinion,
})

const Ballot = z.object({
  candidateId: z.string(),
  reason: z.string().trim().min(12),
  witnesses: z.array(Quoted),
  decision: Decision,
})
export type Ballot = z.infer<typeof Ballot>

export const VerifyReply = Echo.extend({ votes: z.array(Ballot) })

export const ArbiterReply = Echo.extend({
  orderedIds: z.array(z.string()),
  summary: z.string(),
  needsHuman: z.boolean(),
})

/** The worker gave no reply, or none that can be used. */
export class UnusableReply extends Failure {}

/** Checks the size, the shape and the nonce of a reply. */
export function readReply<Reply extends Echo>(schema: z.ZodType<Reply>, echo: Echo, reply: unknown): Reply {
  if (Buffer.byteLength(JSON.stringify(reply ?? null)) > MAX_REPLY_BYTES) {
    throw new UnusableReply({ en: 'It is over 1 MiB.', zh: '回复超过 1 MiB。' })
  }
  const { data, error } = schema.safeParse(reply)
  if (error) throw new UnusableReply(verbatim(z.prettifyError(new z.ZodError(error.issues.slice(0, 3)))))
  const wrong = Echo.keyof().options.find((field) => data[field] !== echo[field])
  if (wrong) {
    throw new UnusableReply({
      en: `It does not echo the ${wrong} of its task.`,
      zh: `回复没有原样带回任务的 ${wrong}。`,
    })
  }
  return data
}

/** DSH refuses a schema with any keyword but these. `readReply` enforces the rest. */
const HOST_KEYWORDS = new Set(['type', 'properties', 'required', 'additionalProperties', 'items', 'enum'])

export function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _dialect, ...plain } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema)) if (!HOST_KEYWORDS.has(keyword)) delete jsonSchema[keyword]
    },
  })
  return structuredClone(plain)
}
