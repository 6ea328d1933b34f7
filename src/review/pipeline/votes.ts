import type { Depth } from '../scales.ts'
import type { Vote } from '../workers/answers.ts'
import type { Candidate } from './candidates.ts'
import { answersOf, type Review, type Task } from './task.ts'
import { verifyTask } from './verify.ts'

const BATCH_SIZE = 8
const VOTERS = [1, 2, 3]

export type Verdict = 'confirmed' | 'rejected' | 'pre-existing' | 'fixed' | 'unverified'

export interface Poll {
  readonly verdicts: ReadonlyMap<Candidate, Verdict>
  /** For the votes that are still needed. */
  readonly tasks: readonly Task[]
}

/** How many always vote. At standard depth a third breaks ties, which gives the majority that three would. */
export const votersFor = (mode: Depth): number => ({ quick: 1, standard: 2, deep: 3 })[mode]

export function poll(review: Review, mode: Depth, candidates: readonly Candidate[]): Poll {
  const cast = new Map<string, Vote>()
  for (const { voter, votes } of answersOf(review, 'verify')) {
    for (const vote of votes) cast.set(`${voter}:${vote.candidateId}`, vote)
  }
  const opinionOf = (voter: number, candidate: Candidate): Verdict | undefined => {
    const vote = cast.get(`${voter}:${candidate.finding.fingerprint}`)
    return vote && meaningOf(vote, candidate)
  }
  const isNeeded = (voter: number, candidate: Candidate): boolean => {
    if (opinionOf(voter, candidate)) return false
    const [first, second] = [opinionOf(1, candidate), opinionOf(2, candidate)]
    return voter <= votersFor(mode) || (mode === 'standard' && !!first && !!second && first !== second)
  }
  const verdictOn = (candidate: Candidate): Verdict => {
    const opinions = VOTERS.map((voter) => opinionOf(voter, candidate))
    const majority =
      mode === 'quick' ? opinions[0] : opinions.find((one, index) => one && opinions.includes(one, index + 1))
    return majority ?? (candidate.since ? 'confirmed' : 'unverified')
  }

  // Each batch gets all its voters before the next gets any, so a budget that runs out has settled the worst claims.
  const batches = VOTERS.map((voter) => inBatches(candidates.filter((candidate) => isNeeded(voter, candidate))))
  const tasks = batches
    .flatMap((own, index) => own.map((batch, turn) => ({ turn, task: verifyTask(review, index + 1, batch) })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ task }) => task)
  return { verdicts: new Map(candidates.map((candidate) => [candidate, verdictOn(candidate)])), tasks }
}

/** A confirmed finding closes only through an edit. Voters who merely change their minds leave it open. */
function meaningOf({ decision, citesEdit }: Vote, { since }: Candidate): Verdict {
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
