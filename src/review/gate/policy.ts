import { z } from 'zod'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import { Failure } from '../../text/failure.ts'
import { parseJson } from '../json.ts'
import { globFinder } from '../plan/globs.ts'

export const POLICY_FILE = '.github/dsh-review-policy.json'

const Name = z.string().trim().min(1)
const Names = z.array(Name).default([])

/** Strict, since a misspelt key would silently drop a requirement. */
const GatePolicy = z.strictObject({
  trustedAuthors: Names,
  requiredChecks: z.array(z.strictObject({ name: Name, appSlug: Name })).min(1),
  sensitivePaths: Names,
  alwaysTwoPaths: Names,
})
export type GatePolicy = z.infer<typeof GatePolicy>

/** From the base commit, so that a pull request cannot set its own terms. */
export async function readPolicy(checkout: Checkout, base: string): Promise<GatePolicy | undefined> {
  const texts = await readCommitted(checkout, base, [POLICY_FILE])
  if (texts.size === 0) return undefined
  const source = `${base}:${POLICY_FILE}`
  const text = texts.get(POLICY_FILE)
  if (text === undefined) throw new Failure({ en: `${source} is not UTF-8 text.`, zh: `${source} 不是 UTF-8 文本。` })
  return parseJson(GatePolicy, text, source)
}

export const isSamePerson = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export function needsTwoApprovals(policy: GatePolicy, author: string, paths: readonly string[]): boolean {
  const isTrusted = policy.trustedAuthors.some((login) => isSamePerson(login, author))
  const lists = [policy.sensitivePaths, policy.alwaysTwoPaths, [POLICY_FILE]]
  return !isTrusted || lists.some((globs) => paths.some(globFinder(globs)))
}
