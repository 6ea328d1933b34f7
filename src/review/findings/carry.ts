import type { ChangeTarget } from '../../repo/snapshot/types.ts'
import type { RunStart } from '../ledger/records.ts'
import type { LedgerState, Tracked } from '../ledger/state.ts'
import { capture } from '../project.ts'
import type { Session } from '../session.ts'
import type { ReviewFinding } from './finding.ts'
import { follow } from './follow.ts'
import { collapse, identify, sightingOf } from './identity.ts'
import { checkQuote } from './quotes.ts'
import { Revision } from './revision.ts'

/**
 * Follows the open findings into a new revision: all those of this branch, and those of other branches whose code is
 * in the change. So neither a commit, a rebase nor a new branch leaves one behind.
 */
export async function carryFindings(session: Session, state: LedgerState, revision: Revision, target: ChangeTarget) {
  const { branch } = session.project.checkout
  const { scope, files, base } = revision.snapshot
  const isInChange = (finding: ReviewFinding) => revision.changeOf(finding.file) && sightingOf(revision, finding)
  const open = state.open().filter(({ series, finding }) => series.has(branch) || isInChange(finding))
  await revision.load(open.map(({ finding }) => finding.file))
  const seesAll = scope === 'worktree' && target.includeUntracked !== false
  const outOfSight = seesAll ? [] : await onlyOnDisk(session, revision, open)

  const inheritance: Pick<RunStart, 'carried' | 'gone'> = { carried: [], gone: [] }
  for (const { finding, since } of open.filter((entry) => !outOfSight.includes(entry))) {
    const wasUndone = seesAll && files.length === 0 && state.runOf(since).base === base
    const moved = wasUndone ? undefined : await follow(session, revision, finding)
    if (!moved) inheritance.gone.push(finding.fingerprint)
    else {
      const mayBeFixed = files.length > 0 || moved.trail?.textId !== finding.trail?.textId
      inheritance.carried.push({ finding: moved, since, recheck: finding.source === 'model' && mayBeFixed })
    }
  }
  return inheritance
}

/** The claims that the branch's last run could not settle. An edit does not shake them off: voters must refute them. */
export async function unsettledClaims(
  state: LedgerState,
  revision: Revision,
  branch: string,
): Promise<ReviewFinding[]> {
  const last = state.series.get(branch)?.latest
  const { base, files } = revision.snapshot
  if (!last || last.base !== base || files.length === 0) return []
  const claims = (last.independent && last.outcome ? last.outcome.unverified : last.unsettled).filter(
    (claim) => !state.dismissalOf(claim),
  )
  await revision.load(claims.map(({ file }) => file))
  return claims.map(({ suggestion: _suggestion, introducedBy: _introducedBy, ...claim }) =>
    identify(revision, state.origins, { ...claim, ...checkQuote(revision, claim) }),
  )
}

/** Findings on lines that are not staged or committed yet. A review that cannot see them neither holds nor closes them. */
async function onlyOnDisk({ project }: Session, revision: Revision, open: readonly Tracked[]): Promise<Tracked[]> {
  const absent = open.filter(({ finding }) => {
    const hasLine = revision.linesOf(finding.file, 'after').some((line) => collapse(line) === collapse(finding.anchor))
    return finding.side === 'after' ? !hasLine : hasLine
  })
  if (absent.length === 0 || project.checkout.pinned) return []
  const disk = new Revision(project.checkout, await capture(project, { uncommitted: true }))
  return absent.filter(({ finding }) => disk.changeOf(finding.file) && sightingOf(disk, finding))
}
