import type { ReviewFinding } from '../findings/finding.ts'
import { absorb } from '../findings/merge.ts'
import type { Depth } from '../scales.ts'
import type { Vote } from '../workers/answers.ts'
import type { Candidate } from './candidates.ts'
import { answersOf, type Review } from './task.ts'
import { verifyTask } from './verify.ts'

const BATCH_SIZE = 8
const VOTERS = [1, 2, 3]

export type VoteResult = 'confirmed' | 'rejected' | 'pre-existing' | 'fixed' | 'unverified'

/** How many always vote. At standard depth a third breaks ties, which gives the majority that three would. */
export const votersFor = (mode: Depth): number => ({ quick: 1, standard: 2, deep: 3 })[mode]

/** Each candidate's verdict so far, the confirmed ones merged by their cause, and tasks for the votes still needed. */
export function poll(review: Review, mode: Depth, candidates: readonly Candidate[]) {
  const cast = new Map<string, Vote>()
  for (const { voter, votes } of answersOf(review, 'verify')) {
    for (const vote of votes) cast.set(`${voter}:${vote.candidateId}`, vote)
  }
  const opinionOf = (voter: number, candidate: Candidate): VoteResult | undefined => {
    const vote = cast.get(`${voter}:${candidate.finding.fingerprint}`)
    return vote && meaningOf(vote, candidate)
  }
  const isNeeded = (voter: number, candidate: Candidate): boolean => {
    if (opinionOf(voter, candidate)) return false
    const [first, second] = [opinionOf(1, candidate), opinionOf(2, candidate)]
    return voter <= votersFor(mode) || (mode === 'standard' && !!first && !!second && first !== second)
  }
  const verdictOn = (candidate: Candidate): VoteResult => {
    const opinions = VOTERS.map((voter) => opinionOf(voter, candidate))
    const majority =
      mode === 'quick' ? opinions[0] : opinions.find((one, index) => one && opinions.includes(one, index + 1))
    return majority ?? (candidate.since ? 'confirmed' : 'unverified')
  }

  const haveOneCause = ({ finding: a }: Candidate, { finding: b }: Candidate): boolean => {
    const links = (voter: number, from: ReviewFinding, to: ReviewFinding) =>
      cast.get(`${voter}:${from.fingerprint}`)?.sameAs === to.fingerprint
    return VOTERS.filter((voter) => links(voter, a, b) || links(voter, b, a)).length >= Math.min(2, votersFor(mode))
  }
  const verdicts = new Map(candidates.map((candidate) => [candidate, verdictOn(candidate)]))
  const upheld = candidates.filter((candidate) => verdicts.get(candidate) === 'confirmed')

  // Each batch gets all its voters before the next gets any, so a budget that runs out has settled the worst claims.
  const batches = VOTERS.map((voter) => inBatches(candidates.filter((candidate) => isNeeded(voter, candidate))))
  const tasks = batches
    .flatMap((own, index) => own.map((batch, turn) => ({ turn, task: verifyTask(review, index + 1, batch) })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ task }) => task)
  return { verdicts, confirmed: mergeByCause(upheld, haveOneCause), tasks }
}

/** The first of a group speaks for it. A finding of an earlier run is in the ledger by its own name, so it always does. */
function mergeByCause(
  candidates: readonly Candidate[],
  haveOneCause: (a: Candidate, b: Candidate) => boolean,
): ReviewFinding[] {
  const merged: ReviewFinding[] = []
  const rest = new Set(candidates)
  for (const first of rest) {
    const group = [first]
    rest.delete(first)
    for (const member of group) {
      for (const other of rest) if (!other.since && haveOneCause(member, other) && rest.delete(other)) group.push(other)
    }
    merged.push(group.map(({ finding }) => finding).reduce(absorb))
  }
  return merged
}

/** A confirmed finding closes only through an edit. Voters who merely change their minds leave it open. */
function meaningOf({ decision, citesEdit }: Vote, { since }: Candidate): VoteResult {
  if (since) return decision === 'reject' && citesEdit ? 'fixed' : 'confirmed'
  const meanings = {
    confirm: 'confirmed',
    reject: 'rejected',
    'pre-existing': 'pre-existing',
    unverifiable: 'unverified',
  } as const
  return meanings[decision]
}

const inBatches = <Item>(items: readonly Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / BATCH_SIZE) }, (_, index) =>
    items.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
  )
