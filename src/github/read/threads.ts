import { z } from 'zod'
import { GitHubError } from '../error.ts'
import type { Remote } from '../gh/remote.ts'
import { comment } from './comment.ts'

const comments = z.object({ nodes: z.array(comment) })

const thread = z
  .object({
    id: z.string(),
    isResolved: z.boolean(),
    isOutdated: z.boolean(),
    path: z.string(),
    line: z.number().nullable(),
    opening: comments,
    latest: comments.extend({ totalCount: z.number() }),
  })
  .transform(({ opening, latest, ...place }) => {
    const shown = latest.totalCount > latest.nodes.length ? [...opening.nodes, ...latest.nodes] : latest.nodes
    return { ...place, comments: shown, omittedComments: latest.totalCount - shown.length }
  })

/** A long thread keeps its first comment, which states the matter, and its last fifty. */
export type Thread = z.infer<typeof thread>

const THREAD_FIELDS = `id isResolved isOutdated path line
  opening: comments(first: 1) { nodes { author { login } body url } }
  latest: comments(last: 50) { totalCount nodes { author { login } body url } }`

/** Every review thread of a pull request, resolved or not. */
export async function readThreads(remote: Remote, number: number): Promise<Thread[]> {
  const pages = await remote.pullRequestPages(
    z.object({ reviewThreads: z.object({ nodes: z.array(thread) }) }),
    number,
    `reviewThreads(first: 100, after: $endCursor) { pageInfo { hasNextPage endCursor } nodes { ${THREAD_FIELDS} } }`,
  )
  return pages.flatMap((page) => page.reviewThreads.nodes)
}

/** Thread ids are global. Finding one among its pull request's keeps a reply from landing in another repository. */
export async function readThread(remote: Remote, number: number, id: string): Promise<Thread> {
  const found = (await readThreads(remote, number)).find((candidate) => candidate.id === id)
  if (found) return found
  throw new GitHubError('NOT_FOUND', {
    en: `Pull request #${number} has no thread ${id}. gh_pr_view with \`threads\` lists them.`,
    zh: `拉取请求 #${number} 没有讨论串 ${id}。可用 gh_pr_view 的 \`threads\` 列出。`,
  })
}
