import { z } from 'zod'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import { parseJson } from '../json.ts'
import { globFinder } from '../plan/rules.ts'

export const POLICY_FILE = '.github/dsh-review-policy.json'

const Name = z.string().trim().min(1)
const Names = z.array(Name).default([])

/** Strict, since a misspelt key would silently drop a requirement. */
const Policy = z.strictObject({
  trustedAuthors: Names,
  requiredChecks: z.array(z.strictObject({ name: Name, appSlug: Name })).min(1),
  sensitivePaths: Names,
  alwaysTwoPaths: Names,
})
export type Policy = z.infer<typeof Policy>

/** From the base commit, so that a pull request cannot set its own terms. */
export async function readPolicy(checkout: Checkout, base: string): Promise<Policy | undefined> {
  const texts = await readCommitted(checkout, base, [POLICY_FILE])
  if (texts.size === 0) return undefined
  const source = `${POLICY_FILE} of ${base}`
  const text = texts.get(POLICY_FILE)
  if (text === undefined) throw new Error(`${source} is not UTF-8 text.`)
  return parseJson(Policy, text, source)
}

export const isSamePerson = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export function needsTwoApprovals(policy: Policy, author: string, paths: readonly string[]): boolean {
  const guarded = globFinder([...policy.sensitivePaths, ...policy.alwaysTwoPaths, POLICY_FILE])
  return !policy.trustedAuthors.some((login) => isSamePerson(login, author)) || paths.some(guarded)
}
