import { digest } from '../../repo/digest.ts'
import type { ChangedFile, Snapshot } from '../../repo/snapshot/types.ts'
import type { Finding } from '../findings/finding.ts'
import { identify } from '../findings/identity.ts'
import { Revision } from '../findings/revision.ts'
import type { Unreviewed } from '../ledger/records.ts'
import { TIERS, type Depth, type Severity, type Tier } from '../scales.ts'
import type { Session } from '../session.ts'
import { readGuidance, type Guidance } from './guidance.ts'
import { depthFor, pathRater } from './risk.ts'
import { shardFiles, shardOf, type Shard } from './shards.ts'
import { shellClaims } from './shell-findings.ts'
import { skipFinder } from './skips.ts'

/** All that is known of a change before any model is asked. */
export interface Plan extends Guidance {
  /** Differs when the settings would have the same snapshot reviewed differently. */
  readonly id: string
  readonly revision: Revision
  readonly risk: { readonly tier: Tier; readonly reasons: readonly string[] }
  readonly mode: Depth
  readonly severityFloor: Severity
  readonly maxNits: number
  readonly shards: readonly Shard[]
  readonly skipped: readonly { readonly path: string; readonly rule: string }[]
  readonly unreviewed: readonly Unreviewed[]
  readonly ruleFindings: readonly Finding[]
}

const NAMED_RISKS = 5

export async function planReview(session: Session, snapshot: Snapshot, wanted?: Depth): Promise<Plan> {
  const { project, settings } = session
  const guidance = await readGuidance(project.checkout, snapshot.base, session.locale)
  const { rules } = guidance
  const revision = new Revision(project.checkout, snapshot)

  const tierOf = pathRater(rules)
  const skipRuleOf = skipFinder(rules)
  const rated = snapshot.files
    .map((file) => ({ file, tier: tierOf(file), rule: skipRuleOf(file) }))
    .sort((a, b) => TIERS.indexOf(b.tier) - TIERS.indexOf(a.tier))
  const tier = rated[0]?.tier ?? 'low'
  const risky = rated.filter((entry) => entry.tier === 'high').slice(0, NAMED_RISKS)

  const skipped = rated.flatMap(({ file, rule }) => (rule === undefined ? [] : [{ path: file.path, rule }]))
  const due = rated.filter(({ rule }) => rule === undefined).map(({ file }) => file)
  const readable = due.filter((file) => !opacityOf(file))
  const { shards, leftOut } = shardFiles(readable, settings.maxDiffBytes)
  const opaque = due.filter(opacityOf).map((file) => ({ file, reason: opacityOf(file)! }))

  const { origins } = project.ledger.read()
  const claims = readable.flatMap((file) => shellClaims(session, file))
  const severityFloor = rules.severityFloor ?? settings.severityFloor
  const maxNits = rules.maxNits ?? settings.maxNits
  const ruleFindings = claims.map((claim) => identify(revision, origins, claim))
  return {
    ...guidance,
    id: digest([shards.map(({ id }) => id), severityFloor, maxNits, ruleFindings.map((f) => f.fingerprint)]),
    revision,
    risk: { tier, reasons: risky.map(({ file }) => `${file.path} is a sensitive path`) },
    mode: depthFor(tier, snapshot.files.length, wanted ?? rules.mode),
    severityFloor,
    maxNits,
    // With nothing to read, workers still rate the risk from the names.
    shards: shards.length === 0 && rated.length > 0 ? [shardOf([], namesOnly(snapshot))] : shards,
    skipped,
    unreviewed: [...opaque, ...leftOut].map(({ file, reason }) => unreviewedOf(file, reason)),
    ruleFindings,
  }
}

export const opacityOf = ({ before, after }: ChangedFile) => (after ?? before)!.opacity

const namesOnly = ({ id }: Snapshot): string => `No file of change ${id} has text to review.`

/** The fingerprint covers the content, so a waiver ends when the file changes again. */
export const unreviewedOf = ({ path, before, after }: ChangedFile, reason: string): Unreviewed => ({
  path,
  reason,
  fingerprint: digest(['unreviewed', path, after ? after.id : ['deleted', before?.id]]),
})
