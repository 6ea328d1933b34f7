import { z } from 'zod'
import { digest } from '../../repo/digest.ts'
import { isChanged } from '../../repo/snapshot/hunks.ts'
import { MASK } from '../../secrets/scan.ts'
import { verbatim } from '../../text/failure.ts'
import { quotesOf, type Claim, type Quote } from '../findings/finding.ts'
import { checkQuote, isInPlace, pathsOf } from '../findings/quotes.ts'
import type { Revision } from '../findings/revision.ts'
import type { Shard } from '../plan/shards.ts'
import { fenced, fillPrompt, promptFile } from '../prompts.ts'
import { LENSES, type Depth, type Lens } from '../scales.ts'
import { RiskOpinion, type Claims, type FindAnswer } from '../workers/answers.ts'
import { contextOf, echoOf, otherChanges, replySlots } from '../workers/briefing.ts'
import { dataOf, Echo, FindReply, readReply, readReport, UnusableReply, type Reported } from '../workers/replies.ts'
import type { Review, Task } from './task.ts'

const FINDERS_PROMPTS = ['reviewer.md', 'find.md', 'evidence.md', 'guidance.md', 'intent.md', 'reply.md']

const Entries = z.object({ findings: z.array(z.unknown()) })
const Envelope = Echo.extend({ ...Entries.shape, risk: RiskOpinion })

export const lensesFor = (mode: Depth): readonly Lens[] => (mode === 'quick' ? ['correctness', 'security'] : LENSES)

export function findTask(review: Review, shard: Shard, lens: Lens): Task {
  const { plan, run, session } = review
  const { shards } = plan
  const id = `find-${lens}-${shard.id}`
  const focus = promptFile(`lenses/${lens}.md`)
  const part = shards.indexOf(shard) + 1
  return {
    id,
    stage: 'find',
    label:
      shards.length > 1
        ? { en: `${lens}, part ${part} of ${shards.length}`, zh: `${lens}，第 ${part} 部分，共 ${shards.length} 部分` }
        : verbatim(lens),
    replySchema: FindReply,
    sharedText: shard.id,
    // The commit messages are left out, or each commit would have every shard read again.
    cacheKey: () =>
      digest([shard.id, FINDERS_PROMPTS.map(promptFile), focus, plan.documentsFor(shard.files), session.locale], 32),
    async prompt() {
      const diff = fenced(shard.text + otherChanges(plan, shard.files))
      return fillPrompt('find.md', { ...replySlots(review, id), context: contextOf(plan, shard.files), diff, focus })
    },
    /** The next worker may overlook what this one saw, so the claims of a faulty reply are kept for the task's answer. */
    async accept(reply) {
      const data = dataOf(reply)
      const reports = Entries.safeParse(data).data?.findings.filter(Boolean).map(readReport) ?? []
      const claims = await claimsIn(plan.revision, lens, reports, run.salvaged.get(id))
      try {
        return { stage: 'find', ...claims, risk: readReply(Envelope, echoOf(review, id), data).risk }
      } catch (error) {
        if (error instanceof UnusableReply && reports.length > 0) error.salvaged = claims
        throw error
      }
    },
  }
}

/** An earlier answer may quote files outside its shard, which can have changed since. */
export async function stillHolds(revision: Revision, { claims }: FindAnswer): Promise<boolean> {
  const quotes = claims.flatMap(quotesOf)
  await revision.load(quotes.map(({ file }) => file))
  return quotes.every((quote) => isInPlace(revision, quote))
}

async function claimsIn(revision: Revision, lens: Lens, reports: Reported[], earlier?: Claims): Promise<Claims> {
  await revision.load(reports.flatMap(quotesOf).flatMap((quote) => pathsOf(revision, quote)))
  const { claims, unplaced } = structuredClone(earlier) ?? { claims: [], unplaced: [] }
  for (const report of reports) {
    const { introducedBy, suggestion, kind, ...words } = report
    const claim: Claim = { ...words, source: 'model', kind: LENSES.find((name) => name === kind) ?? lens }
    const quote = checkQuote(revision, report)
    const cause = introducedBy && checkQuote(revision, introducedBy)
    // A claim whose own quote is lost can still be judged at its cause.
    if (!quote && cause) claims.push({ ...claim, ...cause })
    else if (!quote) unplaced.push({ ...claim, file: claim.file || '?', anchor: claim.anchor || claim.message })
    else {
      const hunks = revision.changeOf(quote.file)?.hunks ?? []
      claims.push({
        ...claim,
        ...quote,
        ...(cause && !isChanged(hunks, quote.side, quote.line) && { introducedBy: cause }),
        ...(fits(revision, report, quote) && { suggestion }),
      })
    }
  }
  return { claims, unplaced }
}

/** A worker that miscounted the line has miscounted the range to replace too. And a mask must not replace a credential. */
function fits(revision: Revision, { suggestion, line }: Reported, quote: Quote): boolean {
  if (!suggestion || line !== quote.line) return false
  const { startLine, endLine, text } = suggestion
  const holdsMask = text.includes(MASK) && revision.masked.includes(quote.file)
  return startLine <= endLine && endLine <= revision.linesOf(quote.file, 'after').length && !holdsMask
}
