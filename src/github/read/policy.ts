// A repository's settings can change on GitHub at any time, so they are read for each change and never remembered.
import { z } from 'zod'
import type { Remote } from '../gh/remote.ts'

export const mergeMethods = ['squash', 'merge', 'rebase'] as const
export type MergeMethod = (typeof mergeMethods)[number]

export const POLICY_FIELDS = 'defaultBranchRef { name } squashMergeAllowed mergeCommitAllowed rebaseMergeAllowed'

export const policy = z
  .object({
    defaultBranchRef: z.object({ name: z.string() }).nullable(),
    squashMergeAllowed: z.boolean(),
    mergeCommitAllowed: z.boolean(),
    rebaseMergeAllowed: z.boolean(),
  })
  .transform(
    ({ defaultBranchRef, squashMergeAllowed: squash, mergeCommitAllowed: merge, rebaseMergeAllowed: rebase }) => ({
      /** An empty repository has none. */
      defaultBranch: defaultBranchRef?.name,
      allowedMethods: mergeMethods.filter((method) => ({ squash, merge, rebase })[method]),
    }),
  )

export type BranchPolicy = z.infer<typeof policy>

export const readPolicy = (remote: Remote): Promise<BranchPolicy> => remote.select(policy, POLICY_FIELDS)
