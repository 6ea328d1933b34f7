import { isTouched } from '../../repo/snapshot/hunks.ts'
import { quotesOf, worstFirst, type Claim, type ReviewFinding } from '../findings/finding.ts'
import { collapse, identify, sightingOf } from '../findings/identity.ts'
import { absorb, isGraver, isSameDefect } from '../findings/merge.ts'
import type { LedgerState, ReviewRun } from '../ledger/state.ts'
import { atLeast, SEVERITIES } from '../scales.ts'
import type { Claims } from '../workers/answers.ts'
import type { Review } from './task.ts'

/** A finding to vote on. `since` is set for one that an earlier run confirmed. */
export interface Candidate {
  readonly finding: ReviewFinding
  readonly since?: ReviewRun
}

interface Entry extends Candidate {
  finding: ReviewFinding
  readonly needsVote: boolean
}

/** Decides what is worth a vote. Whatever would be filtered out afterwards is filtered out here, and costs no call. */
export async function shortlist(review: Review, answers: readonly Claims[]) {
  const { plan, run, state } = review
  const dropped: Record<string, number> = {}
  const drop = (cause: string, count = 1) => (dropped[cause] = (dropped[cause] ?? 0) + count)
  const identified = async (claims: readonly Claim[]): Promise<ReviewFinding[]> => {
    await plan.revision.load(claims.map(({ file }) => file))
    const findings = claims.map((claim) => asDismissed(state, identify(plan.revision, state.origins, claim)))
    const kept = findings.filter(({ severity }) => atLeast(SEVERITIES, severity, plan.severityFloor))
    if (kept.length < findings.length) drop('belowFloor', findings.length - kept.length)
    return kept.sort(worstFirst)
  }

  const entries: Entry[] = []
  const isListed = ({ fingerprint }: ReviewFinding) =>
    entries.some(({ finding }) => finding.fingerprint === fingerprint)
  const list = (entry: Entry) => isListed(entry.finding) || entries.push(entry)
  for (const { finding, since, recheck } of run.carried)
    list({ finding, since: state.runOf(since), needsVote: recheck })
  for (const finding of plan.ruleFindings) {
    const isCarried = run.carried.some(({ finding: old }) => old.kind === finding.kind && isSameDefect(old, finding))
    if (!isCarried) list({ finding: asDismissed(state, finding), needsVote: false })
  }

  const dismissed = dismissedIn(review)
  const late: ReviewFinding[] = []
  let nits = 0
  await plan.revision.load(run.unsettled.map(({ file }) => file))
  for (const report of [...run.unsettled, ...(await identified(answers.flatMap(({ claims }) => claims)))]) {
    const same = entries.find(({ finding }) => takesIn(state, finding, report))
    if (same) same.finding = absorb(same.finding, report)
    else if (state.dismissalOf(report)) list({ finding: report, needsVote: false })
    else if (dismissed.some((finding) => takesIn(state, finding, report) && !isGraver(report, finding))) continue
    else if (!run.unsettled.includes(report) && (await isLate(review, report))) late.push(report)
    else if (report.severity === 'nit' && ++nits > plan.maxNits) drop('overMaxNits')
    else list({ finding: report, needsVote: true })
  }

  // These claims have no line to vote on.
  const unplaced = new Map<string, ReviewFinding>()
  for (const report of await identified(answers.flatMap((answer) => answer.unplaced))) {
    const same = unplaced.get(report.fingerprint)
    if (state.dismissalOf(report)) list({ finding: report, needsVote: false })
    else if (!isListed(report)) unplaced.set(report.fingerprint, same ? absorb(same, report) : report)
  }
  for (const finding of dismissed) if (!unplaced.has(finding.fingerprint)) list({ finding, needsVote: false })

  const candidates = entries.filter(({ finding, needsVote }) => needsVote && !state.dismissalOf(finding))
  // Findings of the shell rules, dismissed ones, and old ones that nothing has touched, stand without a vote.
  const standing = entries.filter((entry) => !candidates.includes(entry)).map(({ finding }) => finding)
  return { candidates, standing, unplaced: [...unplaced.values()], late, dropped }
}

/** A dismissal of one report says nothing of a graver one from another lens. */
function takesIn(state: LedgerState, finding: ReviewFinding, report: ReviewFinding): boolean {
  if (finding.fingerprint === report.fingerprint) return true
  return isSameDefect(finding, report) && !(isGraver(report, finding) && state.dismissalOf(finding))
}

/** A finding whose line was edited before it was dismissed has the fingerprint of the old line. So must a new report. */
function asDismissed({ dismissals }: LedgerState, report: ReviewFinding): ReviewFinding {
  const isSame = ({ kind, file, context, anchor }: ReviewFinding) =>
    context === report.context &&
    kind === report.kind &&
    file === report.file &&
    collapse(anchor) !== collapse(report.anchor)
  const dismissal = [...dismissals.values()].find(({ finding }) => finding && isSame(finding))
  return dismissal ? { ...report, fingerprint: dismissal.fingerprint } : report
}

/** Late rounds vote only on blockers and on what was edited since the last one, so that a review comes to an end. */
async function isLate({ plan, run, state, history }: Review, finding: ReviewFinding): Promise<boolean> {
  if (run.editedSince === null || finding.severity === 'blocker') return false
  const last = state.runOf(run.editedSince)
  for (const { file, side, line } of quotesOf(finding)) {
    if (last.outcome?.unreviewed.some(({ path }) => path === file)) return false
    // A file that was only renamed, or made executable, has no edited line.
    if (plan.revision.changeOf(file)?.hunks.length === 0 && !history.wasChangedIn(last, file)) return false
    const { hunks } = await history.editSince(last, file)
    // A removed line has no number in the present text, so any edit to its file counts.
    if (side === 'before' ? hunks.length > 0 : isTouched(hunks, line)) return false
  }
  return true
}

/** Dismissed findings whose code is in this change, whether or not a worker reported them again. */
function dismissedIn({ state, plan: { revision } }: Review): ReviewFinding[] {
  return [...state.dismissals.values()].flatMap(({ finding }) =>
    finding && revision.changeOf(finding.file) ? (sightingOf(revision, finding) ?? []) : [],
  )
}
