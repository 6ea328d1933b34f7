import { z } from 'zod'
import { digest } from '../../repo/digest.ts'
import { isTouched, sizeOf } from '../../repo/snapshot/hunks.ts'
import type { Hunk } from '../../repo/snapshot/types.ts'
import type { Message } from '../../text/message.ts'
import type { ReviewFinding, Quote } from '../findings/finding.ts'
import { NEIGHBOURS } from '../findings/identity.ts'
import { checkQuote, isInPlace, pathsOf } from '../findings/quotes.ts'
import { fenced, fillPrompt } from '../prompts.ts'
import type { Vote } from '../workers/answers.ts'
import { contextOf, describe, echoOf, replySlots } from '../workers/briefing.ts'
import { dataOf, Echo, LooseBallot, readReply, UnusableReply, VerifyReply, type Ballot } from '../workers/replies.ts'
import { editsSince, surroundingsOf } from '../workers/surroundings.ts'
import type { Candidate } from './candidates.ts'
import type { Review, Task } from './task.ts'

const Envelope = Echo.extend({ votes: z.array(z.unknown()) })

/** What makes a vote void. */
const FAULTS = {
  notOneVote: {
    en: 'a claim needs exactly one vote, with a decision, witnesses and a reason of a sentence or more',
    zh: '每条意见须恰好有一票，且包含结论、引文和至少一句理由',
  },
  noWitnessNear: {
    en: `no witness is within ${NEIGHBOURS} lines of the claim`,
    zh: `意见所指的行前后 ${NEIGHBOURS} 行内没有引文`,
  },
  noWitnessBefore: {
    en: '"pre-existing" needs a witness from before the change',
    zh: '“pre-existing”需要改动之前的引文',
  },
} satisfies Record<string, Message>

function falseWitness({ file, line, anchor }: Quote): Message {
  const quote = `${file}:${line} ${JSON.stringify(anchor.slice(0, 200))}`
  return { en: `a witness is not a line of the reviewed code: ${quote}`, zh: `有引文不是被审查代码中的行：${quote}` }
}

export function verifyTask(review: Review, voter: number, batch: readonly Candidate[]): Task {
  const { plan } = review
  const findings = batch.map(({ finding }) => finding)
  const batchId = digest(
    findings.map(({ fingerprint }) => fingerprint),
    12,
  )
  const id = `verify-${voter}-${batchId}`
  return {
    id,
    stage: 'verify',
    label: {
      en: `voter ${voter} on ${batch.length} ${batch.length === 1 ? 'claim' : 'claims'}`,
      zh: `投票者 ${voter}，${batch.length} 条意见`,
    },
    replySchema: VerifyReply,
    sharedText: batchId,
    async prompt() {
      const claims = await Promise.all(orderFor(voter, batch).map((candidate) => claimText(review, candidate)))
      const earlier = new Set(batch.flatMap(({ since }) => since ?? []))
      const oldest = [...review.state.runs.values()].find((run) => earlier.has(run))
      const edits = oldest && (await editsSince(review, oldest, findings))
      const files = findings.map(({ file }) => ({ path: file }))
      return fillPrompt('verify.md', {
        ...replySlots(review, id),
        context: contextOf(plan, files),
        diff: fenced(await surroundingsOf(plan, findings)),
        edits: edits ? `\n\n${fillPrompt('edits.md', { edits: fenced(edits) })}` : '',
        claims: fenced(claims.join('\n')),
      })
    },
    /** A void or missing vote costs only itself: its candidate goes to a new task. */
    async accept(reply) {
      const entries = readReply(Envelope, echoOf(review, id), dataOf(reply)).votes
      const ballots = entries.flatMap((entry) => LooseBallot.safeParse(entry).data ?? [])
      const witnesses = ballots.flatMap((ballot) => ballot.witnesses)
      await plan.revision.load(witnesses.flatMap((quote) => pathsOf(plan.revision, quote)))
      const results = await Promise.all(batch.map((candidate) => voteOn(review, candidate, ballots)))
      const votes = results.filter((result) => 'decision' in result)
      if (votes.length > 0) return { stage: 'verify', voter, votes }
      const faults = [...new Set(results as Message[])]
      throw new UnusableReply({
        en: `It has no valid vote: ${faults.map(({ en }) => en).join('; ')}.`,
        zh: `没有有效的投票：${faults.map(({ zh }) => zh).join('；')}。`,
      })
    },
  }
}

/** A model favours some places in a list, so each voter gets another order. */
function orderFor(voter: number, batch: readonly Candidate[]): readonly Candidate[] {
  if (voter === 1) return batch
  const middle = Math.floor(batch.length / 2)
  return voter === 2 ? batch.toReversed() : [...batch.slice(middle), ...batch.slice(0, middle)]
}

async function claimText({ history, plan }: Review, { finding, since }: Candidate): Promise<string> {
  const editedSince = since && (await history.editSince(since, finding.file)).hunks.map(rangeText)
  // A removed line may since have left the diff, so an old claim points at the place where it stood.
  const place = since && finding.trail && { side: 'after', line: finding.trail.line }
  const quoteMissing = (!since && !isInPlace(plan.revision, finding)) || undefined
  return JSON.stringify({ ...describe(finding), ...place, editedSince, quoteMissing })
}

const rangeText = ({ after }: Hunk): string =>
  sizeOf(after) === 0 ? `removed after ${after.start}` : `${after.start + 1}-${after.end}`

/** The vote, or why it is void. */
async function voteOn(review: Review, candidate: Candidate, ballots: readonly Ballot[]): Promise<Vote | Message> {
  const { finding, since } = candidate
  const { revision } = review.plan
  const [ballot, second] = ballots.filter(({ candidateId }) => candidateId === finding.fingerprint)
  if (!ballot || second) return FAULTS.notOneVote
  const { witnesses: quoted, ...vote } = ballot
  const checked = quoted.map((quote) => checkQuote(revision, quote))
  const witnesses = checked.filter((quote) => quote !== undefined)
  // An invented line may be the very check that a refutation rests on.
  const refutes = vote.decision === 'reject' || vote.decision === 'pre-existing'
  if (refutes && witnesses.length < quoted.length) return falseWitness(quoted[checked.indexOf(undefined)]!)

  if (since) {
    const isEdited = async ({ file, side, line }: Quote) =>
      side === 'after' && isTouched((await review.history.editSince(since, file)).hunks, line)
    return { ...vote, citesEdit: (await Promise.all(witnesses.map(isEdited))).includes(true) }
  }
  const hasLooked = isInPlace(revision, finding)
    ? witnesses.some((witness) => isNear(witness, finding))
    : witnesses.length > 0 || !refutes
  if (vote.decision !== 'unverifiable' && !hasLooked) return FAULTS.noWitnessNear
  if (vote.decision === 'pre-existing' && !witnesses.some(({ side }) => side === 'before'))
    return FAULTS.noWitnessBefore
  return { ...vote, citesEdit: false }
}

const isNear = (witness: Quote, { file, side, line }: ReviewFinding): boolean =>
  witness.file === file && witness.side === side && Math.abs(witness.line - line) <= NEIGHBOURS
