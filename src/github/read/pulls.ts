import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { GitHubError, hasCode } from '../error.ts'
import type { Remote } from '../gh/remote.ts'
import type { InputOf } from '../inputs.ts'
import { checkRollup } from './checks.ts'
import { author, comment } from './comment.ts'
import { readThreads } from './threads.ts'

const summary = z.object({
  number: z.number(),
  title: z.string(),
  url: z.string(),
  state: z.string(),
  isDraft: z.boolean(),
  mergeable: z.string(),
  headRefName: z.string(),
})

const size = { additions: z.number(), deletions: z.number() }

const detail = summary.extend({
  author,
  body: z.string(),
  baseRefName: z.string(),
  headRefOid: z.string(),
  reviewDecision: z.string(),
  labels: z.array(z.object({ name: z.string() }).transform((label) => label.name)),
  changedFiles: z.number(),
  ...size,
  /** gh gives the first hundred. */
  files: z.array(z.object({ path: z.string(), ...size })),
})

const checks = { statusCheckRollup: checkRollup }

const discussion = {
  comments: z.array(comment),
  reviews: z.array(z.object({ author, state: z.string(), body: z.string() })),
}

type ViewedPull = z.infer<typeof detail> & Partial<z.infer<z.ZodObject<typeof checks & typeof discussion>>>

export async function listPulls({ state, limit }: InputOf<'gh_pr_list'>, { remote }: GitHubCall) {
  // One more than was asked for shows whether the list is whole.
  const found = await remote.list(summary, ['pr', 'list', `--state=${state}`, `--limit=${limit + 1}`])
  return { pullRequests: found.slice(0, limit), more: found.length > limit }
}

export async function viewPull({ url, comments, threads, ...input }: InputOf<'gh_pr_view'>, call: GitHubCall) {
  const { remote, locale } = call
  const number = input.number ?? (url === undefined ? undefined : numberIn(url, remote))
  const fields = comments ? detail.extend(discussion) : detail
  const notes: string[] = []
  const viewing: Promise<ViewedPull> = remote.viewPull(fields.extend(checks), number).catch((error: unknown) => {
    // gh fails the whole call for a token that may read all but the checks.
    if (!hasCode(error, 'GH_FORBIDDEN')) throw error
    notes.push(error.text[locale])
    return remote.viewPull(fields, number)
  })
  const readAllThreads = async () => readThreads(remote, number ?? (await viewing).number)
  const [pr, allThreads] = await Promise.all([viewing, threads ? readAllThreads() : undefined])
  const unresolved = allThreads?.filter((thread) => !thread.isResolved)
  return {
    pr,
    notes,
    ...(unresolved && { threads: unresolved, resolvedThreads: allThreads!.length - unresolved.length }),
  }
}

function numberIn(url: string, { fullName }: Remote): number {
  const [, repository, number] = /^\w+:\/\/(.+?)\/pull\/(\d+)\b/.exec(url) ?? []
  if (repository?.toLowerCase() === fullName.toLowerCase()) return Number(number)
  throw new GitHubError('INVALID_INPUT', {
    en: `url is not that of a pull request of ${fullName}. For another repository, set cwd to a checkout of it.`,
    zh: `url 不是 ${fullName} 的拉取请求。若属于其他仓库，请将 cwd 设为该仓库的检出目录。`,
  })
}
