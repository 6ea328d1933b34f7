import { trunkBehind } from '../../repo/snapshot/checkout.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import type { Locale, Message } from '../../text/message.ts'
import { sightingOf } from '../findings/identity.ts'
import { Revision } from '../findings/revision.ts'
import { DamagedLedger } from '../ledger/ledger.ts'
import type { LedgerState, Run } from '../ledger/state.ts'
import { capture, missesEdits, recapture, type Project } from '../project.ts'
import type { Request } from '../session.ts'
import {
  CODE_CHANGED,
  commitsOutsideScope,
  EDITS_OUTSIDE_SCOPE,
  faultsOf,
  leftoversOf,
  NOT_REVIEWED,
  unknownRun,
} from './reasons.ts'
import { NO_EVIDENCE, reportOn, withReasons, type GateReport } from './report.ts'

export interface GateRequest extends Request {
  readonly runId?: string | undefined
}

export interface Judgement {
  readonly report: GateReport
  /** What was reviewed, when the code is still that. */
  readonly snapshot?: Snapshot | undefined
}

/** Judges the recorded review of the present code. It writes nothing and asks no model. */
export async function judgeGate(project: Project, request: GateRequest, locale: Locale = 'en'): Promise<Judgement> {
  const blocked = (reason: Message): Judgement => ({ report: withReasons(NO_EVIDENCE, [reason[locale]]) })
  let state: LedgerState
  try {
    state = project.ledger.audit()
  } catch (error) {
    if (error instanceof DamagedLedger) return blocked(error.text)
    throw error
  }
  const named = request.runId === undefined && namesChange(request) ? await capture(project, request) : undefined
  const run = named ? decisiveFor(state, named.id) : await chooseRun(project, state, request.runId)
  if (!run) return blocked(request.runId === undefined ? NOT_REVIEWED : unknownRun(request.runId))

  const snapshot = named ?? (await recapture(project, run))
  const found = run.outcome?.findings ?? []
  const elsewhere = snapshot ? await foundByOtherRuns(project, state, run, snapshot) : []
  const report = reportOn(state, run, [...found, ...elsewhere], snapshot !== undefined)
  const reasons = [...faultsOf(run, decisiveFor(state, run.targetId)!, request.mode), ...leftoversOf(report)]
  if (!snapshot) reasons.unshift(CODE_CHANGED)
  else if (!namesChange(request)) reasons.unshift(...(await gapsOf(project, run, snapshot)))
  const worded = reasons.map((reason) => reason[locale])
  return { report: withReasons(report, worded), snapshot }
}

const namesChange = ({ runId, base, staged, includeUntracked }: GateRequest): boolean =>
  [runId, base, staged, includeUntracked].some((argument) => argument !== undefined)

const decisiveFor = (state: LedgerState, targetId: string): Run | undefined =>
  state.latestFor(targetId, true) ?? state.latestFor(targetId, false)

const isEmpty = ({ outcome }: Run): boolean => outcome?.files === 0

async function chooseRun(project: Project, state: LedgerState, runId: string | undefined): Promise<Run | undefined> {
  if (runId !== undefined) return state.runs.get(runId)
  // CI checks a commit out without its branch.
  const { head, line } = project.checkout
  const ofHead = [...state.runs.values()].filter((run) => run.head === head)
  const own = state.series.get(line)?.latest
  const latest = own?.head === head ? own : (ofHead.at(-1) ?? own)
  // A run that had nothing to read must not stand in for the review of the commits.
  const ofCommits = latest && isEmpty(latest) && ofHead.findLast((run) => run.kind === 'commit' && !isEmpty(run))
  const chosen = ofCommits && (await recapture(project, latest)) ? ofCommits : latest
  return chosen && decisiveFor(state, chosen.targetId)
}

/** Whoever names no change means the code in front of them, of which a run may have seen only a part. */
async function gapsOf(project: Project, run: Run, snapshot: Snapshot): Promise<Message[]> {
  if (await missesEdits(project, run, snapshot)) return [EDITS_OUTSIDE_SCOPE]
  const trunk = snapshot.files.length === 0 ? await trunkBehind(project.checkout) : undefined
  return trunk === undefined ? [] : [commitsOutsideScope(trunk)]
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
