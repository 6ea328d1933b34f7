import { z } from 'zod'
import { ignoreNotFound, notSent } from '../error.ts'
import { branchPath, type Remote } from '../gh/remote.ts'

const branch = z.object({ name: z.string(), protected: z.boolean(), commit: z.object({ sha: z.string() }) })

export async function readBranch(remote: Remote, name: string): Promise<z.infer<typeof branch> | undefined> {
  const found = await remote.get(branch, `branches/${branchPath(name)}`).catch(ignoreNotFound)
  // GitHub redirects the old name of a renamed branch to the new one.
  return found?.name === name ? found : undefined
}

export async function requireBase(remote: Remote, name: string): Promise<z.infer<typeof branch>> {
  const found = await readBranch(remote, name)
  if (found) return found
  throw notSent('NOT_FOUND', {
    en: `GitHub has no branch "${name}" to be the base.`,
    zh: `GitHub 上没有可作为目标的分支“${name}”。`,
  })
}
