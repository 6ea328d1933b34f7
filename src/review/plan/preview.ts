import { sizeOf } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile, Side } from '../../repo/snapshot/types.ts'
import { present } from '../findings/finding.ts'
import { lensesFor } from '../pipeline/find.ts'
import { roundsBefore } from '../pipeline/start.ts'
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
  const plan = await planReview(session, snapshot, request.mode)
  const lenses = lensesFor(plan.mode)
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
    unreviewed: plan.unreviewed,
    findings: plan.ruleFindings.map(present),
    rules: plan.rules,
    plan: {
      lenses,
      shards: plan.shards.length,
      finderCalls: lenses.length * plan.shards.length,
      voters: votersFor(plan.mode),
      arbiter: plan.mode === 'deep',
    },
    completedRounds: roundsBefore(project.ledger.read(), project.checkout.line),
    roundCap: settings.roundCap,
    maxCalls: settings.maxCalls,
  }
}
