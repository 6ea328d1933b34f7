// A pull request as a change to review.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { z } from 'zod'
import { remotesOf } from '../../github/checkout.ts'
import { Gh } from '../../github/gh/gh.ts'
import { jsonFlag, Remote } from '../../github/gh/remote.ts'
import { findExecutable } from '../../repo/executable.ts'
import { runGit } from '../../repo/git.ts'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { Failure } from '../../text/failure.ts'

const Commit = z.object({ sha: z.string().regex(/^[0-9a-f]{40,64}$/) })
export const PullEnds = z.object({ base: Commit, head: Commit })

const Summary = z.object({ number: z.int(), url: z.url(), title: z.string(), body: z.string() })

export type Pull = Awaited<ReturnType<typeof openPull>>

/** Finds a pull request by its number or URL, or else the branch's, and fetches its commits. It checks nothing out. */
export async function openPull(checkout: Checkout, selector: string | undefined) {
  const gh = new Gh({ cwd: checkout.root })
  const args = ['pr', 'view', jsonFlag(Summary), ...(selector ? ['--', selector] : [])]
  const { number, url, title, body } = await gh.json(Summary, args)
  const { host, origin, pathname } = new URL(url)
  const [, owner, name] = pathname.split('/') as [string, string, string]
  const remote = new Remote(gh, { host, owner, name })
  const { base, head } = await remote.get(PullEnds, `pulls/${number}`)
  await fetchCommits(checkout, remote, origin, [base.sha, head.sha])
  return { remote, number, base: base.sha, head: head.sha, description: `${title}\n\n${body}`.trim() }
}

async function fetchCommits({ root: cwd }: Checkout, { repository }: Remote, origin: string, commits: string[]) {
  if ((await runGit(['rev-list', '--quiet', '--max-count=1', ...commits], { cwd })).status === 0) return
  const path = `${repository.owner}/${repository.name}`
  // A remote's own URL has the protocol that the user can log in with.
  const own = (await remotesOf(cwd)).find((at) => `${at.owner}/${at.repository}`.toLowerCase() === path.toLowerCase())
  const source = own?.url ?? `${origin}/${path}`
  // Unlike `runGit`, this needs the network and the user's credentials. It moves no ref.
  const args = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--', source]
  await promisify(execFile)(findExecutable('git', process.env)!, [...args, ...commits], { cwd }).catch(({ stderr }) => {
    throw new Failure({
      en: `Cannot fetch the commits of the pull request: ${stderr.trim()}`,
      zh: `无法获取拉取请求的提交：${stderr.trim()}`,
    })
  })
}
