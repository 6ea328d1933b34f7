// What workers are asked to return, and how what they do return is read.
import { parse, parseTree, type ParseError } from 'jsonc-parser'
import { z } from 'zod'
import { maskSecrets } from '../../secrets/scan.ts'
import { Failure, verbatim } from '../../text/failure.ts'
import { Quote, Suggestion, Wording } from '../findings/finding.ts'
import type { Severity } from '../scales.ts'
import { Decision, RiskOpinion, Ruling, type Claims } from './answers.ts'

const MAX_REPLY_BYTES = 2 ** 20
const MAX_OBJECTS_TRIED = 50

export const Echo = z.object({ runId: z.string(), targetId: z.string(), taskId: z.string() })
export type Echo = z.infer<typeof Echo>

/** A wrong line number is for the quote check to correct, so any will do here. */
const Quoted = Quote.extend({ line: z.int(), side: Quote.shape.side.default('after') })

const Reported = Quoted.extend({ introducedBy: Quoted.optional(), ...Wording.shape, suggestion: Suggestion.optional() })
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
  sameAs: z.string().optional(),
})
export type Ballot = z.infer<typeof Ballot>

export const VerifyReply = Echo.extend({ votes: z.array(Ballot) })

export const ArbiterReply = Echo.extend(Ruling.shape)

// A slip in one entry must cost neither that entry nor the others, so entries are read more loosely than they are asked for.

const LooseQuote = z.object({
  file: z.string().catch(''),
  line: z.preprocess((line) => parseInt(String(line), 10), z.int().positive()).catch(1),
  side: Quote.shape.side.catch('after'),
  anchor: z.string().catch(''),
})

function severityOf(word: unknown): Severity {
  if (/blocker|critical|high|error/i.test(String(word))) return 'blocker'
  return /^(nit|low|trivial)/i.test(String(word)) ? 'nit' : 'important'
}

const LooseReport = LooseQuote.extend({
  introducedBy: LooseQuote.optional().catch(undefined),
  kind: z.string().catch(''),
  message: z.string().trim().catch(''),
  evidence: z.string().optional().catch(undefined),
  classOfBug: z.string().optional().catch(undefined),
  suggestion: Suggestion.optional().catch(undefined),
})

export function readReport(entry: unknown): Reported {
  const fields = typeof entry === 'object' ? { ...entry } : { message: entry }
  const report = LooseReport.parse(fields)
  const severity = severityOf('severity' in fields && fields.severity)
  return { ...report, severity, message: report.message || JSON.stringify(entry) }
}

export const LooseBallot = Ballot.extend({ witnesses: z.array(LooseQuote) })

/** The worker gave no reply, or none that can be used. `salvaged` holds whatever it claimed all the same. */
export class UnusableReply extends Failure {
  salvaged: Claims | undefined
}

/** The reply as plain data, with no credential in it and no `null`, which models write for a field left out. */
export function dataOf(reply: unknown): unknown {
  const text = typeof reply === 'string' ? reply : JSON.stringify(reply ?? null)
  if (Buffer.byteLength(text) > MAX_REPLY_BYTES)
    throw new UnusableReply({ en: 'It is over 1 MiB.', zh: '回复超过 1 MiB。' })
  const clean = (_: string, value: unknown) => (typeof value === 'string' ? maskSecrets(value) : (value ?? undefined))
  return JSON.parse(JSON.stringify(typeof reply === 'string' ? objectIn(reply) : (reply ?? {}), clean))
}

/** The last whole object in the text that has the field `taskId`, or else the last of any kind. */
function objectIn(text: string): object {
  const objects: object[] = []
  const opening = /\{\s*"/g
  for (let tried = 0, match; tried < MAX_OBJECTS_TRIED && (match = opening.exec(text)); tried++) {
    const source = text.slice(match.index, match.index + parseTree(text.slice(match.index))!.length)
    const errors: ParseError[] = []
    const value: object = parse(source, errors, { allowTrailingComma: true })
    if (errors.length > 0) continue
    objects.push(value)
    opening.lastIndex = match.index + source.length
  }
  const object = objects.findLast((value) => 'taskId' in value) ?? objects.at(-1)
  if (!object)
    throw new UnusableReply({
      en: 'It is prose, with no JSON object in it.',
      zh: '回复是普通文字，其中没有 JSON 对象。',
    })
  return object
}

/** Checks the shape and the nonce of a reply's data. */
export function readReply<Reply extends Echo>(schema: z.ZodType<Reply>, echo: Echo, reply: unknown): Reply {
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
