import { sizeOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Side } from '../../repo/snapshot/types.ts'
import { present } from '../findings/finding.ts'
import { estimate } from '../pipeline/budget.ts'
import { lensesFor } from '../pipeline/find.ts'
import { draftRun, roundsBefore } from '../pipeline/start.ts'
import { reviewOf } from '../pipeline/task.ts'
import { votersFor } from '../pipeline/votes.ts'
import { capture } from '../project.ts'
import type { Request, Session } from '../session.ts'
import { opacityOf, planReview } from './plan.ts'
import { approvalsFor } from './risk.ts'

const countOf = ({ hunks }: ChangedFile, side: Side): number =>
  hunks.reduce((total, hunk) => total + sizeOf(hunk[side]), 0)

/** What a run would do. It asks no model and writes nothing. */
export async function previewReview(session: Session, request: Request) {
  const { project, settings } = session
  const snapshot = await capture(project, request)
  const plan = await planReview(session, snapshot, request)
  const run = await draftRun(session, plan, request, true)
  const cost = await estimate(reviewOf(session, plan, run))
  return {
    targetId: snapshot.id,
    head: snapshot.head,
    base: snapshot.base,
    kind: snapshot.scope,
    mode: plan.mode,
    risk: plan.risk,
    suggestedHumanApprovals: approvalsFor(plan.risk.tier),
    files: snapshot.files.map((file) => ({
      path: file.path,
      oldPath: file.oldPath,
      status: file.status,
      binary: opacityOf(file) === 'binary',
      added: countOf(file, 'after'),
      removed: countOf(file, 'before'),
    })),
    skipped: plan.skipped,
    masked: plan.revision.masked,
    unreviewed: plan.unreviewed,
    findings: plan.ruleFindings.map(present),
    rules: plan.rules,
    plan: {
      lenses: lensesFor(plan.mode),
      shards: plan.shards.length,
      voters: votersFor(plan.mode),
      arbiter: plan.mode === 'deep',
      ...cost,
      fitsBudget: cost.calls === 0 || run.calls + cost.calls <= settings.maxCalls,
    },
    completedRounds: roundsBefore(project.ledger.read(), project.checkout.branch),
    roundCap: settings.roundCap,
    maxCalls: settings.maxCalls,
  }
}
