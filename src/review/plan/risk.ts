import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { highest, TIERS, type Depth, type Tier } from '../scales.ts'
import { globFinder } from './globs.ts'
import { RULE_FILES } from './guidance.ts'
import type { Rules } from './rules.ts'

const HIGH = [
  /(^|\/)(payments?|billing|invoices?|migrations?|schema|auth|permissions?|acl|rbac)\//i,
  /^\.github\/workflows\//,
  /(^|\/)(install|installer|updater|auto-update)(\.[^/]*)?$/i,
  /(^|\/)(package\.json|pnpm-lock\.yaml)$/,
]

const DOCS_AND_TESTS = [
  /(^|\/)(docs?|tests?|__tests__)\//i,
  /\.(md|mdx|rst|adoc)$/i,
  /(^|\/)(README|LICENSE|CHANGELOG|NOTICE)(\.txt)?$/,
  /[._](test|spec)\.\w+$/,
]

const QUICK_FILES = 3

/** Rates a file by its names alone. Moving a file out of a risky folder is as risky as moving one in. */
export function pathRater(rules: Rules): (file: ChangedFile) => Tier {
  const sensitive = globFinder(rules.sensitive)
  const tierOf = (path: string): Tier => {
    if (HIGH.some((pattern) => pattern.test(path)) || sensitive(path)) return 'high'
    return DOCS_AND_TESTS.some((pattern) => pattern.test(path)) && !RULE_FILES.includes(path) ? 'low' : 'medium'
  }
  return ({ path, oldPath }) => (path === oldPath ? tierOf(path) : highest(TIERS, [tierOf(path), tierOf(oldPath)]))
}

export function depthFor(tier: Tier, files: number, wanted: Depth | undefined): Depth {
  if (tier === 'high') return 'deep'
  return wanted ?? (tier === 'low' && files <= QUICK_FILES ? 'quick' : 'standard')
}

export const approvalsFor = (tier: Tier, extraHuman = false): number =>
  Math.min(2, TIERS.indexOf(tier) + Number(extraHuman))
