import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { z } from 'zod'
import { readGit } from './checkout.ts'
import type { Gh } from './gh/gh.ts'
import { jsonFlag, type RepositoryName } from './gh/remote.ts'

const reply = z.object({ nameWithOwner: z.string().regex(/^[^/]+\/[^/]+$/), url: z.url() })

/** Remembers the repository that gh chooses for a directory, for as long as the checkout's remotes stay the same. */
export class RepositoryCache {
  private readonly known = new Map<string, { configFile: string; config: string; repository: RepositoryName }>()

  async resolve(gh: Gh): Promise<RepositoryName> {
    const { cwd } = gh.options
    const known = this.known.get(cwd)
    if (known && (await contentOf(known.configFile)) === known.config) return known.repository

    const configFile = resolve(cwd, (await readGit(cwd, 'rev-parse', '--git-path', 'config')) ?? '.git/config')
    const config = await contentOf(configFile)
    const { nameWithOwner, url } = await gh.json(reply, ['repo', 'view', jsonFlag(reply)])
    const [owner, name] = nameWithOwner.split('/') as [string, string]
    const repository = { host: new URL(url).host, owner, name }
    if (config !== undefined) this.known.set(cwd, { configFile, config, repository })
    return repository
  }
}

const contentOf = (file: string) => readFile(file, 'utf8').catch(() => undefined)
