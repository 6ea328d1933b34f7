import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { z } from 'zod'
import { readGit } from './checkout.ts'
import type { Gh } from './gh/gh.ts'
import { jsonFlag } from './gh/remote.ts'

export const mergeMethods = ['squash', 'merge', 'rebase'] as const
export type MergeMethod = (typeof mergeMethods)[number]

export interface Repository {
  readonly host: string
  readonly owner: string
  readonly name: string
  readonly defaultBranch: string
  readonly mergeMethods: readonly MergeMethod[]
}

const reply = z.object({
  nameWithOwner: z.string().regex(/^[^/]+\/[^/]+$/),
  url: z.url(),
  defaultBranchRef: z.object({ name: z.string() }),
  squashMergeAllowed: z.boolean(),
  mergeCommitAllowed: z.boolean(),
  rebaseMergeAllowed: z.boolean(),
})

/** The repository that gh chooses for its directory, as it is now. */
export async function resolveRepository(gh: Gh): Promise<Repository> {
  const found = await gh.json(reply, ['repo', 'view', jsonFlag(reply)])
  const [owner, name] = found.nameWithOwner.split('/') as [string, string]
  const allowed = {
    squash: found.squashMergeAllowed,
    merge: found.mergeCommitAllowed,
    rebase: found.rebaseMergeAllowed,
  }
  return {
    host: new URL(found.url).host,
    owner,
    name,
    defaultBranch: found.defaultBranchRef.name,
    mergeMethods: mergeMethods.filter((method) => allowed[method]),
  }
}

/** Remembers each directory's repository while its git configuration, where gh finds the remotes, stays the same. */
export class RepositoryCache {
  private readonly known = new Map<string, { configFile: string; config: string; repository: Repository }>()

  async resolve(gh: Gh): Promise<Repository> {
    const { cwd } = gh.options
    const known = this.known.get(cwd)
    if (known && (await contentOf(known.configFile)) === known.config) return known.repository

    const configFile = resolve(cwd, (await readGit(cwd, 'rev-parse', '--git-path', 'config')) ?? '.git/config')
    const config = await contentOf(configFile)
    const repository = await resolveRepository(gh)
    if (config !== undefined) this.known.set(cwd, { configFile, config, repository })
    return repository
  }
}

const contentOf = (file: string) => readFile(file, 'utf8').catch(() => undefined)
