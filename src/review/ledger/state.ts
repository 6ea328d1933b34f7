import { isDeepStrictEqual } from 'node:util'
import { snapshotId } from '../../repo/snapshot/capture.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import { assertNever } from '../../text/assert-never.ts'
import { Failure } from '../../text/failure.ts'
import type { EvalCase, Tally } from '../eval/score.ts'
import type { ReviewFinding } from '../findings/finding.ts'
import type { Depth } from '../scales.ts'
import type { TaskAnswer, Claims } from '../workers/answers.ts'
import type { Dismissal, Lease, LedgerEvent, RunOutcome, RunStart } from './records.ts'

export interface ReviewRun extends RunStart {
  readonly answers: Map<string, TaskAnswer>
  /** By task, the claims of replies that could not be used as a whole. */
  readonly salvaged: Map<string, Claims>
  calls: number
  /** Answers taken over from earlier runs. */
  reused: number
  receipts: number
  lease: Lease | null
  /** How its latest execution ended. */
  outcome: RunOutcome | null
  cancelled: boolean
}

/** A run that has done nothing yet. */
export function newRun(start: RunStart): ReviewRun {
  const progress = { calls: 0, reused: 0, receipts: 0, lease: null, outcome: null, cancelled: false }
  return { ...start, ...progress, answers: new Map(), salvaged: new Map() }
}

/** Staging or committing a change leaves it the same change, so only its base and its files are compared. */
export const hasSeen = ({ kind: scope, base, head, targetId }: RunStart, snapshot: Snapshot): boolean =>
  base === snapshot.base && targetId === snapshotId({ ...snapshot, scope, head })

/** A run gets deeper when a worker rates its risk high. */
export const depthOf = (run: ReviewRun): Depth => run.outcome?.mode ?? run.mode

/** A finding over its whole life. */
export interface Tracked {
  finding: ReviewFinding
  fixed: boolean
  /** The run that reported it, or reported it anew after it was fixed. */
  since: string
  readonly series: Set<string>
  /** How many runs have reported it. */
  readonly runs: Set<string>
}

interface Series {
  latest: ReviewRun
  /** The latest run that counts as a round. */
  lastRound: ReviewRun | null
}

/** The fold of a ledger's records. Runs are in the order in which they started. */
export class LedgerState {
  readonly runs = new Map<string, ReviewRun>()
  readonly series = new Map<string, Series>()
  readonly findings = new Map<string, Tracked>()
  readonly dismissals = new Map<string, Dismissal>()
  readonly origins = new Map<string, string>()
  readonly cache = new Map<string, TaskAnswer>()
  readonly cases = new Map<string, EvalCase>()
  /** By cohort, then by case. */
  readonly tallies = new Map<string, Map<string, Tally>>()

  runOf(runId: string): ReviewRun {
    const run = this.runs.get(runId)
    if (!run) {
      throw new Failure({
        en: `There is no review run "${runId}" in this repository's ledger.`,
        zh: `此仓库的审查记录中没有审查“${runId}”。`,
      })
    }
    return run
  }

  /** A run of some paths answers only for those very paths. */
  latestFor(snapshot: Snapshot, paths: readonly string[] | undefined, independent: boolean): ReviewRun | undefined {
    return [...this.runs.values()].findLast(
      (run) => run.independent === independent && isDeepStrictEqual(run.paths, paths) && hasSeen(run, snapshot),
    )
  }

  /** A dismissal lapses when the lines around its finding change, or when the agent's would have to cover a blocker. */
  dismissalOf({ fingerprint, context, severity }: ReviewFinding): Dismissal | undefined {
    const dismissal = this.dismissals.get(fingerprint)
    if (dismissal?.finding?.context !== context) return undefined
    return dismissal.by === 'user' || severity !== 'blocker' ? dismissal : undefined
  }

  open(): Tracked[] {
    return [...this.findings.values()].filter(({ fixed, finding }) => !fixed && !this.dismissalOf(finding))
  }

  apply({ type, data }: LedgerEvent): void {
    switch (type) {
      case 'run-started':
        return this.#start(data)
      case 'run-leased': {
        const run = this.runOf(data.runId)
        run.lease = data.lease
        return this.#makeLatest(run, run.series)
      }
      case 'task-answered': {
        const run = this.runOf(data.runId)
        run.answers.set(data.taskId, data.answer)
        run.calls += data.calls
        if (data.calls === 0 && run.independent) run.reused++
        if (data.cacheKey !== null) this.cache.set(data.cacheKey, data.answer)
        return
      }
      case 'task-failed': {
        const run = this.runOf(data.runId)
        run.calls += data.calls
        if (data.salvaged) run.salvaged.set(data.taskId, data.salvaged)
        return
      }
      case 'run-settled':
        return this.#settle(this.runOf(data.runId), data.outcome)
      case 'run-cancelled':
        Object.assign(this.runOf(data.runId), { cancelled: true, lease: null })
        return
      case 'run-revisited':
        return this.#report(this.runOf(data.runId), data.series)
      case 'dismissed':
        this.dismissals.set(data.fingerprint, data)
        return
      case 'command-run':
        this.runOf(data.runId).receipts++
        return
      case 'cases-registered':
        for (const entry of data.cases) this.cases.set(entry.id, entry)
        return
      case 'case-recorded':
        this.tallies.set(data.cohort, (this.tallies.get(data.cohort) ?? new Map()).set(data.caseId, data.tally))
        return
      default:
        return assertNever(type)
    }
  }

  #start(start: RunStart): void {
    const run = newRun(start)
    this.runs.set(run.runId, run)
    this.#makeLatest(run, run.series)
    for (const { from, to } of run.renames) this.origins.set(to, this.origins.get(from) ?? from)
  }

  #settle(run: ReviewRun, outcome: RunOutcome): void {
    Object.assign(run, { outcome, lease: null })
    this.#report(run, run.series)
    for (const fingerprint of outcome.fixed) {
      const tracked = this.findings.get(fingerprint)
      if (tracked) tracked.fixed = true
    }
    if (outcome.status === 'complete' && run.independent && outcome.files > 0) {
      this.series.get(run.series)!.lastRound = run
    }
  }

  /** What a run found is open in `series`, even if it was once fixed: the code is back. */
  #report(run: ReviewRun, series: string): void {
    const complete = run.outcome?.status === 'complete'
    if (complete) this.#makeLatest(run, series)
    // A run that was cut short has no news of what it carried, and a later run may have seen that fixed.
    const undecided = new Set(complete ? [] : run.carried.map(({ finding }) => finding.fingerprint))
    for (const finding of run.outcome?.findings ?? []) {
      const known = this.findings.get(finding.fingerprint)
      if (known?.fixed && undecided.has(finding.fingerprint)) continue
      this.findings.set(finding.fingerprint, {
        finding,
        fixed: false,
        since: known && !known.fixed ? known.since : run.runId,
        series: (known?.series ?? new Set<string>()).add(series),
        runs: (known?.runs ?? new Set<string>()).add(run.runId),
      })
    }
  }

  #makeLatest(run: ReviewRun, series: string): void {
    this.series.set(series, { latest: run, lastRound: this.series.get(series)?.lastRound ?? null })
  }
}
