// A repository's settings can change on GitHub at any time, so they are read for each change and never remembered.
import { z } from 'zod'
import { hasCode, notPossible } from '../error.ts'
import { branchPath, type Remote } from '../gh/remote.ts'
import { MERGE_METHODS } from '../inputs.ts'

export type MergeMethod = (typeof MERGE_METHODS)[number]

export const POLICY_FIELDS = `defaultBranchRef { name } isArchived hasIssuesEnabled viewerPermission
  squashMergeAllowed mergeCommitAllowed rebaseMergeAllowed`

export const policy = z
  .object({
    defaultBranchRef: z.object({ name: z.string() }).nullable(),
    isArchived: z.boolean(),
    hasIssuesEnabled: z.boolean(),
    viewerPermission: z.string().nullable(),
    squashMergeAllowed: z.boolean(),
    mergeCommitAllowed: z.boolean(),
    rebaseMergeAllowed: z.boolean(),
  })
  .transform(
    ({ squashMergeAllowed: squash, mergeCommitAllowed: merge, rebaseMergeAllowed: rebase, ...repository }) => ({
      /** An empty repository has none. */
      defaultBranch: repository.defaultBranchRef?.name,
      isArchived: repository.isArchived,
      hasIssues: repository.hasIssuesEnabled,
      /** GitHub does not tell an app its permission, so an app is left to try. */
      mayWrite: repository.viewerPermission !== 'READ' && repository.viewerPermission !== 'TRIAGE',
      allowedMethods: MERGE_METHODS.filter((method) => ({ squash, merge, rebase })[method]),
    }),
  )

/** The policy of a repository that is about to be changed. */
export async function readPolicy(remote: Remote): Promise<z.infer<typeof policy>> {
  const found = await remote.select(policy, POLICY_FIELDS)
  if (found.isArchived) throw notPossible({ en: 'The repository is archived.', zh: '该仓库已归档。' })
  return found
}

const rule = z.object({
  type: z.string(),
  parameters: z.object({ allowed_merge_methods: z.array(z.string()).optional() }).optional(),
})

/** The methods that every ruleset on a branch allows. */
export async function methodsAllowedInto(remote: Remote, branch: string): Promise<MergeMethod[]> {
  const rules = await remote.getAll(rule, `rules/branches/${branchPath(branch)}`).catch((error: unknown) => {
    // An old server has no rulesets, and nor has a private repository on the free plan.
    if (hasCode(error, 'NOT_FOUND', 'GH_FORBIDDEN')) return []
    throw error
  })
  return MERGE_METHODS.filter((method) =>
    rules.every(({ type, parameters }) =>
      type === 'required_linear_history'
        ? method !== 'merge'
        : (parameters?.allowed_merge_methods?.includes(method) ?? true),
    ),
  )
}
