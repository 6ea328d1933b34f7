// Where a run stands, as a function of its plan and its answers. Running, resuming and reporting by hand all use this.
import { worstFirst, type ReviewFinding } from '../findings/finding.ts'
import type { RunOutcome, Unreviewed } from '../ledger/records.ts'
import { unreviewedOf } from '../plan/plan.ts'
import { approvalsFor } from '../plan/risk.ts'
import type { Shard } from '../plan/shards.ts'
import { highest, TIERS, type Depth } from '../scales.ts'
import { arbiterTask } from './arbiter.ts'
import { shortlist } from './candidates.ts'
import { findTask, lensesFor } from './find.ts'
import { answersOf, type Review, type Task } from './task.ts'
import { poll, type VoteResult } from './votes.ts'

const MAX_REASONS = 6

export interface Assessment {
  /** Every task that has no answer yet, earlier stages first. */
  readonly tasks: readonly Task[]
  /** What to record if nothing more is answered. */
  readonly outcome: RunOutcome
}

export async function assess(review: Review): Promise<Assessment> {
  const { plan, run, state } = review
  const risk = riskOf(review)
  const mode = risk.tier === 'high' ? 'deep' : run.mode
  const unread = unreadShards(review, mode)

  const { candidates, standing, unplaced, late, dropped } = await shortlist(review, answersOf(review, 'find'))
  const { verdicts, confirmed, tasks: votes } = poll(review, mode, candidates)
  const judged = (verdict: VoteResult): ReviewFinding[] =>
    candidates.filter((candidate) => verdicts.get(candidate) === verdict).map(({ finding }) => finding)
  const findings = [...confirmed, ...standing].sort(worstFirst)

  const tasks = [...[...unread.values()].flat(), ...votes]
  const open = findings.filter((finding) => !state.dismissalOf(finding))
  const needsArbiter = mode === 'deep' && tasks.length === 0 && open.length > 1 && plan.shards.length > 0
  const arbiter = needsArbiter ? arbiterTask(review, open) : undefined
  const answer = arbiter && run.answers.get(arbiter.id)
  const ruling = answer?.stage === 'arbiter' ? answer : undefined
  if (arbiter && !ruling) tasks.push(arbiter)
  const rankOf = ({ fingerprint }: ReviewFinding) => ruling?.orderedIds.indexOf(fingerprint) ?? 0

  const unverified = [...judged('unverified'), ...unplaced]
  const complete = tasks.length === 0 && unverified.length === 0 && !ruling?.needsHuman
  const outcome: RunOutcome = {
    status: complete ? 'complete' : 'incomplete',
    stage: tasks[0]?.stage ?? 'done',
    mode,
    risk,
    findings: findings.sort((a, b) => rankOf(a) - rankOf(b)),
    unverified,
    preExisting: judged('pre-existing'),
    late: [...late],
    // Results made by hand prove nothing, so they close nothing.
    fixed: complete && run.independent ? [...run.gone, ...judged('fixed').map(({ fingerprint }) => fingerprint)] : [],
    rejected: judged('rejected').length,
    dropped,
    files: plan.revision.snapshot.files.length,
    skipped: [...plan.skipped],
    masked: [...plan.revision.masked],
    unreviewed: [...plan.unreviewed, ...filesOf([...unread.keys()])],
    missingOutputs: tasks.map(({ id }) => id),
    errors: [],
    needsHuman: ruling?.needsHuman ?? false,
    summary: ruling?.summary ?? '',
  }
  return { tasks, outcome }
}

/** The highest opinion wins, so risk can only rise. */
function riskOf(review: Review): RunOutcome['risk'] {
  const opinions = answersOf(review, 'find').map(({ risk }) => risk)
  const all = [review.plan.risk, ...opinions]
  const tier = highest(
    TIERS,
    all.map((opinion) => opinion.tier),
  )
  const reasons = new Set(all.filter((opinion) => opinion.tier === tier).flatMap((opinion) => opinion.reasons))
  const approvals = approvalsFor(
    tier,
    opinions.some(({ extraHuman }) => extraHuman),
  )
  return { tier, reasons: [...reasons].slice(0, MAX_REASONS), opinions: opinions.length, approvals }
}

/** The shards that some lens has yet to see. The user may waive the files of any but the first, which is the riskiest. */
function unreadShards(review: Review, mode: Depth): Map<Shard, Task[]> {
  const { plan, run, state } = review
  const isWaived = (shard: Shard) =>
    shard !== plan.shards[0] && filesOf([shard]).every(({ fingerprint }) => state.dismissals.has(fingerprint))
  const unread = new Map<Shard, Task[]>()
  for (const shard of plan.shards) {
    const tasks = lensesFor(mode)
      .map((lens) => findTask(review, shard, lens))
      .filter(({ id }) => !run.answers.has(id))
    if (tasks.length > 0) unread.set(shard, isWaived(shard) ? [] : tasks)
  }
  return unread
}

const filesOf = (shards: readonly Shard[]): Unreviewed[] =>
  [...new Set(shards.flatMap(({ files }) => files))].map((file) => unreviewedOf(file, 'no-answer'))
