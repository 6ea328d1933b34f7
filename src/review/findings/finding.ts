import { z } from 'zod'
import { SEVERITIES } from '../scales.ts'

const Line = z.int().positive()

/** A line of the snapshot, with its text. */
export const Quote = z.object({ file: z.string(), line: Line, side: z.enum(['before', 'after']), anchor: z.string() })
export type Quote = z.infer<typeof Quote>

export const Suggestion = z.object({ startLine: Line, endLine: Line, text: z.string() })

/** What is said of a line. */
export const Wording = z.object({
  /** A lens, or the id of a shell rule. */
  kind: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  evidence: z.string().optional(),
  classOfBug: z.string().optional(),
})

const Related = z.object({
  fingerprint: z.string(),
  file: z.string(),
  line: Line,
  kind: z.string(),
  message: z.string(),
})

export const ReviewFinding = Quote.extend({
  fingerprint: z.string(),
  source: z.enum(['model', 'rule']),
  ...Wording.shape,
  introducedBy: Quote.optional(),
  suggestion: Suggestion.optional(),
  /** Other reports of the same defect. */
  related: z.array(Related).optional(),
  /** A digest of the line and its neighbours. A dismissal holds for as long as this does. */
  context: z.string(),
  /** Its place in the changed file, from which it is followed through edits. `null` when the change deletes the file. */
  trail: z.object({ textId: z.string(), line: Line }).nullable(),
})
export type ReviewFinding = z.infer<typeof ReviewFinding>

/** What a worker or a rule says of a line, before it is given an identity. */
export type Claim = Omit<ReviewFinding, 'fingerprint' | 'context' | 'trail'>

/** The line of a claim, and that of its cause if it names one. */
export const quotesOf = (claim: Quote & { introducedBy?: Quote | undefined }): Quote[] =>
  claim.introducedBy ? [claim, claim.introducedBy] : [claim]

export const worstFirst = (a: ReviewFinding, b: ReviewFinding): number =>
  SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
  Number(a.file > b.file) - Number(a.file < b.file) ||
  a.line - b.line ||
  Number(a.fingerprint > b.fingerprint) - Number(a.fingerprint < b.fingerprint)

export type Presented = Omit<ReviewFinding, 'context' | 'trail'>

/** A finding without the ledger's bookkeeping. */
export const present = ({ context: _context, trail: _trail, ...finding }: ReviewFinding): Presented => finding
