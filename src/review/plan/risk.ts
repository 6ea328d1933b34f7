import type { ChangedFile } from '../../repo/snapshot/types.ts'
import { highest, TIERS, type Depth, type Tier } from '../scales.ts'
import { globFinder } from './globs.ts'
import { RULE_FILES } from './guidance.ts'
import type { Rules } from './rules.ts'

const HIGH = [
  /(^|\/)(payments?|billing|invoices?|migrations?|schema|auth|permissions?|acl|rbac)\//i,
  /^\.github\/workflows\//,
  /(^|\/)(install|installer|updater|auto-update)(\.[^/]*)?$/i,
  /(^|\/)package\.json$/,
]

const DOCS_AND_TESTS = [
  /(^|\/)(docs?|tests?|__tests__)\//i,
  /\.(md|mdx|rst|adoc)$/i,
  /(^|\/)(README|LICENSE|CHANGELOG|NOTICE)(\.txt)?$/,
  /[._](test|spec)\.\w+$/,
]

const QUICK_FILES = 3

const MANIFEST = /(^|\/)package\.json$|^\.github\/workflows\//
const VERSION = /\d+\.\d+\.\d+(-[\w.]+)?|(?<=@v)\d+(\.\d+)*/g

/** Nothing but version numbers differs: no script, step or dependency is new. */
function isVersionBump({ path, oldPath, before, after }: ChangedFile): boolean {
  if (path !== oldPath || !MANIFEST.test(path) || !before?.text || !after?.text) return false
  return before.text !== after.text && before.text.replace(VERSION, '') === after.text.replace(VERSION, '')
}

/** Rates a file by its names. Moving a file out of a risky folder is as risky as moving one in. */
export function pathRater(rules: Rules): (file: ChangedFile) => Tier {
  const sensitive = globFinder(rules.sensitive)
  const tierOf = (path: string): Tier => {
    if (HIGH.some((pattern) => pattern.test(path)) || sensitive(path)) return 'high'
    return DOCS_AND_TESTS.some((pattern) => pattern.test(path)) && !RULE_FILES.includes(path) ? 'low' : 'medium'
  }
  return (file) => {
    const { path, oldPath } = file
    if (!sensitive(path) && isVersionBump(file)) return 'medium'
    return path === oldPath ? tierOf(path) : highest(TIERS, [tierOf(path), tierOf(oldPath)])
  }
}

export function depthFor(tier: Tier, files: number, wanted: Depth | undefined): Depth {
  if (tier === 'high') return 'deep'
  return wanted ?? (tier === 'low' && files <= QUICK_FILES ? 'quick' : 'standard')
}

export const approvalsFor = (tier: Tier, extraHuman = false): number =>
  Math.min(2, TIERS.indexOf(tier) + Number(extraHuman))
