import type { Snapshot } from '../../repo/snapshot/types.ts'
import { sightingOf } from '../findings/identity.ts'
import { Revision } from '../findings/revision.ts'
import { DamagedLedger } from '../ledger/ledger.ts'
import { depthOf, type LedgerState, type Run } from '../ledger/state.ts'
import { statusOf } from '../pipeline/view.ts'
import { capture, recapture, type Project } from '../project.ts'
import { atLeast, DEPTHS } from '../scales.ts'
import type { Request } from '../session.ts'
import { NO_EVIDENCE, reportOn, withReasons, type GateReport } from './report.ts'

export interface GateRequest extends Request {
  readonly runId?: string | undefined
}

export interface Judgement {
  readonly report: GateReport
  /** What was reviewed, when the code is still that. */
  readonly snapshot?: Snapshot | undefined
}

const blocked = (reason: string): Judgement => ({ report: withReasons(NO_EVIDENCE, [reason]) })

/** Judges the recorded review of the present code. It writes nothing and asks no model. */
export async function judgeGate(project: Project, request: GateRequest): Promise<Judgement> {
  let state: LedgerState
  try {
    state = project.ledger.audit()
  } catch (error) {
    if (error instanceof DamagedLedger) return blocked(error.message)
    throw error
  }
  const run = await chooseRun(project, state, request)
  if (!run) return blocked(request.runId ? `There is no run "${request.runId}".` : 'This change has not been reviewed.')

  const snapshot = await recapture(project, run)
  const found = run.outcome?.findings ?? []
  const elsewhere = snapshot ? await foundByOtherRuns(project, state, run, snapshot) : []
  const report = reportOn(state, run, [...found, ...elsewhere], snapshot !== undefined)
  const reasons = [...faultsOf(state, run, request), ...leftoversOf(report)]
  if (!snapshot) reasons.unshift('The code has changed since it was reviewed.')
  return { report: withReasons(report, reasons), snapshot }
}

const decisiveFor = (state: LedgerState, targetId: string): Run | undefined =>
  state.latestFor(targetId, true) ?? state.latestFor(targetId, false)

async function chooseRun(project: Project, state: LedgerState, request: GateRequest): Promise<Run | undefined> {
  const { runId, base, staged, includeUntracked } = request
  if (runId !== undefined) return state.runs.get(runId)
  if (base || staged !== undefined || includeUntracked !== undefined) {
    return decisiveFor(state, (await capture(project, request)).id)
  }
  // CI checks a commit out without its branch.
  const { head, line } = project.checkout
  const own = state.series.get(line)?.latest
  const latest = own?.head === head ? own : ([...state.runs.values()].findLast((run) => run.head === head) ?? own)
  return latest && decisiveFor(state, latest.targetId)
}

/** Open findings of this branch that the run did not weigh, such as those of another scope, whose code is still here. */
async function foundByOtherRuns(project: Project, state: LedgerState, run: Run, snapshot: Snapshot) {
  const weighed = new Set(run.outcome?.findings.map(({ fingerprint }) => fingerprint))
  const others = state
    .open()
    .filter(
      ({ series, finding }) =>
        !weighed.has(finding.fingerprint) && (series.has(run.series) || series.has(project.checkout.line)),
    )
    .map(({ finding }) => finding)
  const revision = new Revision(project.checkout, snapshot)
  await revision.load(others.map(({ file }) => file))
  return others.flatMap((finding) => sightingOf(revision, finding) ?? [])
}

function faultsOf(state: LedgerState, run: Run, { mode }: GateRequest): string[] {
  const { outcome } = run
  const status = statusOf(run)
  const decisive = decisiveFor(state, run.targetId)!
  const missing = outcome?.missingOutputs.length ?? 0
  return [
    decisive !== run && `Run ${decisive.runId} has taken the place of this one.`,
    !run.independent && 'The run is not independent: its results were made by hand.',
    status !== 'complete' && `The run is ${status}.`,
    ...(status === 'complete' ? [] : (outcome?.errors ?? [])),
    missing > 0 && `Tasks without a result: ${missing}.`,
    outcome?.needsHuman === true && `The arbiter asks for a person: ${outcome.summary}`,
    outcome?.files !== 0 && (outcome?.risk.opinions ?? 0) < 2 && 'Fewer than two workers have rated the risk.',
    mode !== undefined && !atLeast(DEPTHS, depthOf(run), mode) && `The run is ${depthOf(run)}, not ${mode}.`,
  ].filter((reason) => reason !== false)
}

function leftoversOf({ open, unverified, unreviewed }: GateReport): string[] {
  const counts = { 'Open findings': open, 'Unverified findings': unverified, 'Unreviewed files': unreviewed }
  return Object.entries(counts).flatMap(([label, { length }]) => (length > 0 ? [`${label}: ${length}.`] : []))
}
