import { isTouched } from '../../repo/snapshot/hunks.ts'
import { worstFirst, type Finding } from '../findings/finding.ts'
import { collapse, identify, sightingOf } from '../findings/identity.ts'
import type { LedgerState, Run } from '../ledger/state.ts'
import { atLeast, SEVERITIES } from '../scales.ts'
import type { FindAnswer } from '../workers/answers.ts'
import type { Review } from './task.ts'

/** A finding to vote on. `since` is set for one that an earlier run confirmed. */
export interface Candidate {
  readonly finding: Finding
  readonly since?: Run
}

export interface Shortlist {
  readonly candidates: readonly Candidate[]
  /** What stands without a vote: findings of the shell rules, dismissed ones, and old ones that nothing has touched. */
  readonly standing: readonly Finding[]
  readonly dropped: Record<string, number>
}

const placeOf = ({ kind, file, side, line }: Finding): string => JSON.stringify([kind, file, side, line])

/** Decides what is worth a vote. Whatever would be filtered out afterwards is filtered out here, and costs no call. */
export async function shortlist(review: Review, answers: readonly FindAnswer[]): Promise<Shortlist> {
  const { plan, run, state } = review
  const dropped: Record<string, number> = {}
  const drop = (cause: string) => (dropped[cause] = (dropped[cause] ?? 0) + 1)
  for (const cause of answers.flatMap(({ discarded }) => discarded)) drop(cause)

  const claims = answers.flatMap((answer) => answer.claims)
  await plan.revision.load(claims.map(({ file }) => file))
  const reported = claims
    .map((claim) => asDismissed(state, identify(plan.revision, state.origins, claim)))
    .sort(worstFirst)
  const carried = run.carried.map((entry) => ({ ...entry, finding: atItsWorst(entry.finding, reported) }))

  const rechecked = carried.filter(({ finding, recheck }) => recheck && !state.dismissalOf(finding))
  const candidates: Candidate[] = rechecked.map(({ finding, since }) => ({ finding, since: state.runOf(since) }))
  const resting = carried.filter((entry) => !rechecked.includes(entry)).map(({ finding }) => finding)
  const standing: Finding[] = []

  const seen = new Set<string>()
  const isNew = (finding: Finding): boolean => {
    const keys = [finding.fingerprint, placeOf(finding)]
    if (keys.some((key) => seen.has(key))) return false
    for (const key of keys) seen.add(key)
    return true
  }
  for (const { finding } of candidates) seen.add(finding.fingerprint).add(placeOf(finding))
  standing.push(...[...resting, ...plan.ruleFindings.map((finding) => asDismissed(state, finding))].filter(isNew))

  let nits = 0
  for (const finding of reported) {
    if (!isNew(finding)) continue
    if (state.dismissalOf(finding)) standing.push(finding)
    else if (!atLeast(SEVERITIES, finding.severity, plan.severityFloor)) drop('belowFloor')
    else if (!(await isInScope(review, finding))) drop('notEditedSinceLastRound')
    else if (finding.severity === 'nit' && ++nits > plan.maxNits) drop('overMaxNits')
    else candidates.push({ finding })
  }
  standing.push(...dismissedIn(review).filter(isNew))
  return { candidates, standing, dropped }
}

/** A finding whose line was edited before it was dismissed has the fingerprint of the old line. So must a new report. */
function asDismissed({ dismissals }: LedgerState, report: Finding): Finding {
  const isSame = ({ kind, file, context, anchor }: Finding) =>
    context === report.context &&
    kind === report.kind &&
    file === report.file &&
    collapse(anchor) !== collapse(report.anchor)
  const dismissal = [...dismissals.values()].find(({ finding }) => finding && isSame(finding))
  return dismissal ? { ...report, fingerprint: dismissal.fingerprint } : report
}

/** An open finding takes the severity and the words of a graver report of the same line. */
function atItsWorst(finding: Finding, reported: readonly Finding[]): Finding {
  const again = reported.find(
    (other) => other.fingerprint === finding.fingerprint || placeOf(other) === placeOf(finding),
  )
  const isGraver = again && !atLeast(SEVERITIES, finding.severity, again.severity)
  return isGraver ? { ...again, fingerprint: finding.fingerprint } : finding
}

/** Late rounds look only at what was edited since the last one, so that a review comes to an end. */
async function isInScope({ plan, run, state, history }: Review, finding: Finding): Promise<boolean> {
  if (run.editedSince === null) return true
  const last = state.runOf(run.editedSince)
  for (const { file, side, line } of finding.introducedBy ? [finding, finding.introducedBy] : [finding]) {
    if (last.outcome?.unreviewed.some(({ path }) => path === file)) return true
    // A file that was only renamed, or made executable, has no edited line.
    if (plan.revision.changeOf(file)?.hunks.length === 0 && !history.wasChangedIn(last, file)) return true
    const edits = await history.editsSince(last, file)
    // A removed line has no number in the present text, so any edit to its file counts.
    if (side === 'before' ? edits.length > 0 : isTouched(edits, line)) return true
  }
  return false
}

/** Dismissed findings whose code is in this change, whether or not a worker reported them again. */
function dismissedIn({ state, plan: { revision } }: Review): Finding[] {
  return [...state.dismissals.values()].flatMap(({ finding }) =>
    finding && revision.changeOf(finding.file) ? (sightingOf(revision, finding) ?? []) : [],
  )
}
