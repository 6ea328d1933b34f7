import { z } from 'zod'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import { parseJson } from '../json.ts'
import { globFinder } from '../plan/rules.ts'

export const POLICY_FILE = '.github/dsh-review-policy.json'

const Names = z.array(z.string().min(1)).default([])

/** Strict, since a misspelt key would silently drop a requirement. */
const Policy = z.strictObject({
  trustedAuthors: Names,
  requiredChecks: z.array(z.strictObject({ name: z.string().min(1), appSlug: z.string().min(1) })).min(1),
  sensitivePaths: Names,
  alwaysTwoPaths: Names,
})
export type Policy = z.infer<typeof Policy>

/** From the base commit, so that a pull request cannot set its own terms. */
export async function readPolicy(checkout: Checkout, base: string): Promise<Policy | undefined> {
  const text = (await readCommitted(checkout, base, [POLICY_FILE])).get(POLICY_FILE)
  return text === undefined ? undefined : parseJson(Policy, text, `${POLICY_FILE} of ${base}`)
}

export const isSamePerson = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export function needsTwoApprovals(policy: Policy, author: string, paths: readonly string[]): boolean {
  const guarded = globFinder([...policy.sensitivePaths, ...policy.alwaysTwoPaths, POLICY_FILE])
  return !policy.trustedAuthors.some((login) => isSamePerson(login, author)) || paths.some(guarded)
}
