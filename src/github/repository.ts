import { z } from 'zod'
import { normalizePath } from '../analysis/path.ts'
import { commonDirectory, discover } from '../repo/discover.ts'
import { readText } from '../repo/files.ts'
import type { Gh } from './gh/gh.ts'
import { jsonFlag, type RepositoryName } from './gh/remote.ts'

const reply = z.object({ nameWithOwner: z.string().regex(/^[^/]+\/[^/]+$/), url: z.url() })

const chosen = new Map<string, { config: string; repository: RepositoryName }>()

/** The repository that gh chooses for a checkout. It is remembered for as long as the remotes stay the same. */
export async function repositoryOf(gh: Gh): Promise<RepositoryName> {
  const layout = discover({ directory: normalizePath(gh.options.cwd) })
  const config = layout && readText(`${commonDirectory(layout)}/config`)
  const known = layout && chosen.get(layout.root)
  if (known && known.config === config) return known.repository

  const { nameWithOwner, url } = await gh.json(reply, ['repo', 'view', jsonFlag(reply)])
  const [owner, name] = nameWithOwner.split('/') as [string, string]
  const repository = { host: new URL(url).host, owner, name }
  if (layout && config) chosen.set(layout.root, { config, repository })
  return repository
}
