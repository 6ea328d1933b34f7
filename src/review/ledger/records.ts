import { z } from 'zod'
import { EvalCase, Tally } from '../eval/score.ts'
import { ReviewFinding } from '../findings/finding.ts'
import { DEPTHS, DISMISSALS, TIERS } from '../scales.ts'
import { TaskAnswer, Claims } from '../workers/answers.ts'

export const LEDGER_VERSION = 1

const Count = z.int().nonnegative()

const Lease = z.object({ token: z.string(), host: z.string(), pid: z.int().positive(), expiresAt: z.iso.datetime() })
export type Lease = z.infer<typeof Lease>

/** An open finding of an earlier run, moved to its present line. */
const Carried = z.object({
  finding: ReviewFinding,
  /** The run that first reported it. */
  since: z.string(),
  /** False when no vote could close it. */
  recheck: z.boolean(),
})

const RunStart = z.object({
  runId: z.string(),
  targetId: z.string(),
  planId: z.string(),
  /** Open findings and rounds belong to a branch, whatever its commits and whichever scope is reviewed. */
  series: z.string(),
  kind: z.enum(['worktree', 'staged', 'commit']),
  base: z.string().nullable(),
  head: z.string().nullable(),
  includeUntracked: z.boolean(),
  /** Set when only these files and folders were reviewed. */
  paths: z.array(z.string()).optional(),
  mode: z.enum(DEPTHS),
  independent: z.boolean(),
  round: z.int().positive(),
  /** The stored text that lists each changed file with the id of its own text. */
  manifestId: z.string(),
  renames: z.array(z.object({ from: z.string(), to: z.string() })),
  carried: z.array(Carried),
  /** Claims that the run before left unverified, which go to this run's voters. */
  unsettled: z.array(ReviewFinding).default([]),
  /** Open findings whose code is gone. */
  gone: z.array(z.string()),
  /** The run since which new findings must have been introduced. */
  editedSince: z.string().nullable(),
})
export type RunStart = z.infer<typeof RunStart>

const Unreviewed = z.object({ path: z.string(), reason: z.string(), fingerprint: z.string() })
export type Unreviewed = z.infer<typeof Unreviewed>

const RunOutcome = z.object({
  status: z.enum(['pending', 'complete', 'incomplete', 'failed', 'cancelled', 'stale']),
  stage: z.enum(['find', 'verify', 'arbiter', 'done']),
  mode: z.enum(DEPTHS),
  risk: z.object({ tier: z.enum(TIERS), reasons: z.array(z.string()), opinions: Count, approvals: Count }),
  /** All that stands against this snapshot, dismissed or not. */
  findings: z.array(ReviewFinding),
  unverified: z.array(ReviewFinding),
  preExisting: z.array(ReviewFinding),
  /** Claims of a late round about lines that earlier rounds had passed. */
  late: z.array(ReviewFinding).default([]),
  fixed: z.array(z.string()),
  rejected: Count,
  /** How many claims never came to a vote, for each cause. */
  dropped: z.record(z.string(), Count),
  files: Count,
  skipped: z.array(z.object({ path: z.string(), rule: z.string() })),
  /** The files in which a credential was masked. */
  masked: z.array(z.string()).default([]),
  unreviewed: z.array(Unreviewed),
  missingOutputs: z.array(z.string()),
  errors: z.array(z.string()),
  needsHuman: z.boolean(),
  summary: z.string(),
})
export type RunOutcome = z.infer<typeof RunOutcome>

const Dismissal = z.object({
  fingerprint: z.string(),
  disposition: z.enum(DISMISSALS),
  note: z.string(),
  by: z.enum(['agent', 'user']),
  /** The finding as it was dismissed, or `null` for an unreviewed file, whose fingerprint covers its content. */
  finding: ReviewFinding.nullable(),
})
export type Dismissal = z.infer<typeof Dismissal>

const Receipt = z.object({
  receiptId: z.string(),
  runId: z.string(),
  /** Digests only: a command or its output may hold a secret. */
  command: z.string(),
  output: z.string(),
  exitCode: z.int().nullable(),
  ok: z.boolean(),
})

const event = <Type extends string, Data extends z.ZodType>(type: Type, data: Data) =>
  z.object({ type: z.literal(type), data })

const TaskRef = z.object({ runId: z.string(), taskId: z.string(), calls: Count })

export const LedgerEvent = z.discriminatedUnion('type', [
  event('run-started', RunStart),
  event('run-leased', z.object({ runId: z.string(), lease: Lease })),
  event('task-answered', TaskRef.extend({ answer: TaskAnswer, cacheKey: z.string().nullable() })),
  event('task-failed', TaskRef.extend({ error: z.string(), salvaged: Claims.optional() })),
  event('run-settled', z.object({ runId: z.string(), outcome: RunOutcome })),
  event('run-cancelled', z.object({ runId: z.string() })),
  event('run-revisited', z.object({ runId: z.string(), series: z.string() })),
  event('dismissed', Dismissal),
  event('command-run', Receipt),
  event('cases-registered', z.object({ cases: z.array(EvalCase) })),
  event('case-recorded', z.object({ caseId: z.string(), cohort: z.string(), runId: z.string(), tally: Tally })),
])
export type LedgerEvent = z.infer<typeof LedgerEvent>
