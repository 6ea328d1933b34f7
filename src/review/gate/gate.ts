import { isAncestor } from '../../repo/snapshot/range.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import type { Locale, Message } from '../../text/message.ts'
import { sightingOf } from '../findings/identity.ts'
import { Revision } from '../findings/revision.ts'
import { DamagedLedger } from '../ledger/ledger.ts'
import { hasSeen, type LedgerState, type ReviewRun } from '../ledger/state.ts'
import { pathsOf } from '../plan/paths.ts'
import { capture, captureRange, recapture, type Project } from '../project.ts'
import type { Request } from '../session.ts'
import { CODE_CHANGED, faultsOf, leftoversOf, NOT_REVIEWED, onlyInPart, unknownRun } from './reasons.ts'
import { findingsOf, NO_EVIDENCE, reportOn, withReasons, type GateReport } from './report.ts'
import { REVIEW_IT, waysOut } from './ways-out.ts'

export interface GateRequest extends Request {
  readonly runId?: string | undefined
}

export interface Judgement {
  readonly report: GateReport
  /** What was reviewed, when the code is still that. */
  readonly snapshot?: Snapshot | undefined
}

/** The run that speaks for a request, with the code that it saw, or else with the reason that it falls short. */
type Evidence = { readonly run: ReviewRun | undefined } & (
  | { readonly snapshot: Snapshot; readonly gap?: undefined }
  | { readonly snapshot?: undefined; readonly gap: Message }
)

/** Judges the recorded review of the present code. It writes nothing and asks no model. */
export async function judgeGate(project: Project, request: GateRequest, locale: Locale = 'en'): Promise<Judgement> {
  let state: LedgerState
  try {
    state = project.ledger.audit()
  } catch (error) {
    if (error instanceof DamagedLedger) return { report: withReasons(NO_EVIDENCE, [error.text[locale]]) }
    throw error
  }
  const { run, snapshot, gap } = await evidenceFor(project, state, request)
  if (!run) return { report: { ...withReasons(NO_EVIDENCE, [gap![locale]]), next: [REVIEW_IT[locale]] } }

  const elsewhere = snapshot ? await foundByOtherRuns(project, state, run, snapshot) : []
  const report = reportOn(state, run, elsewhere, snapshot)
  const decisive = (snapshot && decisiveFor(state, snapshot, run.paths)) ?? run
  const reasons = [...(gap ? [gap] : []), ...faultsOf(run, decisive, request.mode), ...leftoversOf(report)]
  const worded = (messages: readonly Message[]) => messages.map((message) => message[locale])
  const next = worded(waysOut(report, run, snapshot !== undefined))
  return { report: { ...withReasons(report, worded(reasons)), next }, snapshot }
}

const decisiveFor = (state: LedgerState, snapshot: Snapshot, paths: readonly string[] | undefined) =>
  state.latestFor(snapshot, paths, true) ?? state.latestFor(snapshot, paths, false)

const namesChange = ({ base, staged, uncommitted, lastCommit, paths }: Request): boolean =>
  Boolean(base || staged || uncommitted || lastCommit || paths?.length)

async function evidenceFor(project: Project, state: LedgerState, request: GateRequest): Promise<Evidence> {
  if (request.runId !== undefined) {
    const run = state.runs.get(request.runId)
    if (!run) return { run, gap: unknownRun(request.runId) }
    const snapshot = await recapture(project, run)
    return snapshot ? { run, snapshot } : { run, gap: CODE_CHANGED }
  }
  const snapshot = await capture(project, request)
  const run = decisiveFor(state, snapshot, pathsOf(request))
  if (namesChange(request)) return run ? { run, snapshot } : { run, gap: NOT_REVIEWED }
  // A run that had nothing to read must not stand in for a review of the commits.
  if (run && snapshot.files.length > 0) return { run, snapshot }

  // CI checks a commit out without its branch.
  const { branch, head } = project.checkout
  const own = [...state.runs.values()].filter((other) => other.series === branch || other.head === head)
  const wider = await widerReview(project, state, own, snapshot, request)
  if (wider || run) return wider ?? { run, snapshot }
  const latest = state.series.get(branch)?.latest ?? own.at(-1)
  if (!latest) return { run: undefined, gap: NOT_REVIEWED }
  return { run: latest, gap: (await recapture(project, latest)) ? onlyInPart(snapshot) : CODE_CHANGED }
}

/** A review that starts before the branch does, and still ends at the code on disk, covers the branch too. */
async function widerReview(
  project: Project,
  state: LedgerState,
  runs: readonly ReviewRun[],
  { base }: Snapshot,
  { includeUntracked = true }: Request,
): Promise<Evidence | undefined> {
  const run = runs.findLast((other) => other.base !== base && !other.paths && other.outcome?.files !== 0)
  if (!run || !(await isAncestor(project.checkout, run.base, base))) return undefined
  const snapshot = await captureRange(project, { scope: 'worktree', base: run.base, includeUntracked })
  return hasSeen(run, snapshot) ? { run: decisiveFor(state, snapshot, undefined), snapshot } : undefined
}

/** Open findings of this branch that the run did not weigh, such as those of another scope, whose code is still here. */
async function foundByOtherRuns(project: Project, state: LedgerState, run: ReviewRun, snapshot: Snapshot) {
  const weighed = new Set(findingsOf(run).map(({ fingerprint }) => fingerprint))
  const others = state
    .open()
    .filter(
      ({ series, finding }) =>
        !weighed.has(finding.fingerprint) && (series.has(run.series) || series.has(project.checkout.branch)),
    )
    .map(({ finding }) => finding)
  if (others.length === 0) return []
  const revision = new Revision(project.checkout, snapshot)
  await revision.load(others.map(({ file }) => file))
  return others.flatMap((finding) => sightingOf(revision, finding) ?? [])
}
