import { digest } from '../../repo/digest.ts'
import { messagesOf } from '../../repo/snapshot/range.ts'
import type { ChangedFile, Snapshot } from '../../repo/snapshot/types.ts'
import { maskSecrets } from '../../secrets/scan.ts'
import { identify } from '../findings/identity.ts'
import { Revision } from '../findings/revision.ts'
import type { Unreviewed } from '../ledger/records.ts'
import { TIERS } from '../scales.ts'
import type { Request, Session } from '../session.ts'
import { readGuidance } from './guidance.ts'
import { chooseFiles, pathsOf } from './paths.ts'
import { depthFor, pathRater } from './risk.ts'
import type { Rules } from './rules.ts'
import { shardFiles } from './shards.ts'
import { shellClaims } from './shell-findings.ts'
import { skipFinder } from './skips.ts'

/** All that is known of a change before any model is asked. */
export type ReviewPlan = Readonly<Awaited<ReturnType<typeof planReview>>>

const NAMED_RISKS = 5
const MAX_MESSAGES = 30
const MAX_INTENT_LENGTH = 8000

/** The folders of a library or of an image say nothing of what the project risks. */
const NOT_OUR_CODE = new Set<string | undefined>(['vendored', 'media', 'secret'])

export async function planReview(session: Session, captured: Snapshot, request: Request = {}) {
  const { project, settings } = session
  const [guidance, messages] = await Promise.all([
    readGuidance(project.checkout, captured, session.locale),
    messagesOf(project.checkout, captured.base, MAX_MESSAGES),
  ])
  const { rules } = guidance
  const revision = new Revision(project.checkout, captured)
  const paths = pathsOf(request)
  const { chosen, others } = chooseFiles(revision.snapshot.files, paths)

  const rated = rate(chosen, rules)
  const tier = rated[0]?.tier ?? 'low'
  const risky = rated.filter((entry) => entry.tier === 'high').slice(0, NAMED_RISKS)
  const due = rated.filter(({ rule }) => rule === undefined).map(({ file }) => file)
  const readable = due.filter((file) => !opacityOf(file))
  const { shards, leftOut } = shardFiles(readable, settings.maxDiffBytes)
  const opaque = due.filter(opacityOf).map((file) => ({ file, reason: opacityOf(file)! }))

  const { origins } = project.ledger.read()
  // A new name can make a script of a file.
  const renamed = rated.filter(({ rule }) => rule === 'renamed').map(({ file }) => file)
  const claims = [...readable, ...renamed].flatMap((file) => shellClaims(session, file))
  const severityFloor = rules.severityFloor ?? settings.severityFloor
  const maxNits = rules.maxNits ?? settings.maxNits
  const ruleFindings = claims.map((claim) => identify(revision, origins, claim))
  return {
    ...guidance,
    /** Differs when the settings would have the same snapshot reviewed differently. */
    id: digest([shards.map(({ id }) => id), severityFloor, maxNits, ruleFindings.map((f) => f.fingerprint)]),
    revision,
    paths,
    /** The author's account of the change. */
    intent: maskSecrets([session.description, ...messages].filter(Boolean).join('\n\n')).slice(0, MAX_INTENT_LENGTH),
    risk: { tier, reasons: risky.map(({ file }) => `${file.path} is a sensitive path`) },
    mode: depthFor(tier, due.length, request.mode ?? rules.mode),
    severityFloor,
    maxNits,
    shards,
    skipped: [
      ...rated.flatMap(({ file, rule }) => (rule === undefined ? [] : [{ path: file.path, rule }])),
      ...others.map(({ path }) => ({ path, rule: 'other paths' })),
    ],
    unreviewed: [...opaque, ...leftOut].map(({ file, reason }) => unreviewedOf(file, reason)),
    ruleFindings,
  }
}

/** Each file with its risk and the rule that skips it, if any. The riskiest come first. */
function rate(files: readonly ChangedFile[], rules: Rules) {
  const tierOf = pathRater(rules)
  const skipRuleOf = skipFinder(rules)
  const isRisky = (path: string, file: ChangedFile) => tierOf({ ...file, path, oldPath: path }) === 'high'
  return files
    .map((file) => {
      const rule = skipRuleOf(file)
      const tier = tierOf(file)
      // A file that moves into the workflows, say, starts to run, though none of its lines is new.
      const gainsRisk =
        rule === 'renamed' && file.after!.text && isRisky(file.path, file) && !isRisky(file.oldPath, file)
      return {
        file,
        tier: tier === 'high' && NOT_OUR_CODE.has(rule) ? 'medium' : tier,
        rule: gainsRisk ? undefined : rule,
      }
    })
    .sort((a, b) => TIERS.indexOf(b.tier) - TIERS.indexOf(a.tier))
}

export const opacityOf = ({ before, after }: ChangedFile) => (after ?? before)!.opacity

/** The fingerprint covers the content, so a waiver ends when the file changes again. */
export const unreviewedOf = ({ path, before, after }: ChangedFile, reason: string): Unreviewed => ({
  path,
  reason,
  fingerprint: digest(['unreviewed', path, after ? after.id : ['deleted', before?.id]]),
})
