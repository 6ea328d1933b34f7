import { digest } from '../../repo/digest.ts'
import { isTouched, sizeOf } from '../../repo/snapshot/hunks.ts'
import type { Hunk } from '../../repo/snapshot/types.ts'
import type { Message } from '../../text/message.ts'
import type { Finding, Quote } from '../findings/finding.ts'
import { NEIGHBOURS } from '../findings/identity.ts'
import { checkQuote } from '../findings/quotes.ts'
import { fillPrompt } from '../prompts.ts'
import type { Vote } from '../workers/answers.ts'
import { commonSlots, describe, echoOf } from '../workers/briefing.ts'
import { UnusableReply, readReply, VerifyReply, type Ballot } from '../workers/replies.ts'
import { surroundingsOf } from '../workers/surroundings.ts'
import type { Candidate } from './candidates.ts'
import type { Review, Task } from './task.ts'

/** What makes a vote void. */
const FAULTS = {
  notOneVote: { en: 'a claim needs exactly one vote', zh: '每条意见须恰好有一票' },
  falseWitness: { en: 'a witness is not a line of the reviewed code', zh: '有引文不是被审查代码中的行' },
  noWitnessNear: {
    en: `no witness is within ${NEIGHBOURS} lines of the claim`,
    zh: `意见所指的行前后 ${NEIGHBOURS} 行内没有引文`,
  },
  noWitnessBefore: {
    en: '"pre-existing" needs a witness from before the change',
    zh: '“pre-existing”需要改动之前的引文',
  },
} satisfies Record<string, Message>

type Fault = keyof typeof FAULTS

export function verifyTask(review: Review, voter: number, batch: readonly Candidate[]): Task {
  const id = `verify-${voter}-${digest(
    batch.map(({ finding }) => finding.fingerprint),
    12,
  )}`
  return {
    id,
    stage: 'verify',
    label: {
      en: `voter ${voter} on ${batch.length} ${batch.length === 1 ? 'claim' : 'claims'}`,
      zh: `投票者 ${voter}，${batch.length} 条意见`,
    },
    replySchema: VerifyReply,
    async prompt() {
      const claims = await Promise.all(orderFor(voter, batch).map((candidate) => claimText(review, candidate)))
      const diff = await surroundingsOf(
        review,
        batch.map(({ finding }) => finding),
      )
      return fillPrompt('verify.md', { ...commonSlots(review, id), claims: claims.join('\n'), diff })
    },
    /** A void or missing vote costs only itself: its candidate goes to a new task. */
    async accept(reply) {
      const ballots = readReply(VerifyReply, echoOf(review, id), reply).votes
      await review.plan.revision.load(ballots.flatMap(({ witnesses }) => witnesses.map(({ file }) => file)))
      const results = await Promise.all(batch.map((candidate) => voteOn(review, candidate, ballots)))
      const votes = results.filter((result) => typeof result !== 'string')
      if (votes.length > 0) return { stage: 'verify', voter, votes }
      const faults = [...new Set(results as Fault[])].map((fault) => FAULTS[fault])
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

async function claimText({ history }: Review, { finding, since }: Candidate): Promise<string> {
  const editedSince = since && (await history.editsSince(since, finding.file)).map(rangeText)
  // A removed line may since have left the diff, so an old claim points at the place where it stood.
  const place = since && finding.trail && { side: 'after', line: finding.trail.line }
  return JSON.stringify({ ...describe(finding), ...place, editedSince })
}

const rangeText = ({ after }: Hunk): string =>
  sizeOf(after) === 0 ? `removed after ${after.start}` : `${after.start + 1}-${after.end}`

/** The vote, or why it is void. */
async function voteOn(review: Review, candidate: Candidate, ballots: readonly Ballot[]): Promise<Vote | Fault> {
  const { finding, since } = candidate
  const [ballot, second] = ballots.filter(({ candidateId }) => candidateId === finding.fingerprint)
  if (!ballot || second) return 'notOneVote'
  const { witnesses: quoted, ...vote } = ballot
  const witnesses = quoted.flatMap((quote) => checkQuote(review.plan.revision, quote) ?? [])
  if (witnesses.length < quoted.length) return 'falseWitness'

  if (since) {
    const edited = await Promise.all(
      witnesses.map(
        async ({ file, side, line }) =>
          side === 'after' && isTouched(await review.history.editsSince(since, file), line),
      ),
    )
    return { ...vote, citesEdit: edited.includes(true) }
  }
  if (vote.decision !== 'unverifiable' && !witnesses.some((witness) => isNear(witness, finding))) {
    return 'noWitnessNear'
  }
  if (vote.decision === 'pre-existing' && !witnesses.some(({ side }) => side === 'before')) {
    return 'noWitnessBefore'
  }
  return { ...vote, citesEdit: false }
}

const isNear = (witness: Quote, { file, side, line }: Finding): boolean =>
  witness.file === file && witness.side === side && Math.abs(witness.line - line) <= NEIGHBOURS
