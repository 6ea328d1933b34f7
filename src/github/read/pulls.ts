import { z } from 'zod'
import { defineRead, inputOf, itemNumber } from '../call.ts'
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

const detail = summary.extend({
  author,
  body: z.string(),
  baseRefName: z.string(),
  headRefOid: z.string(),
  reviewDecision: z.string(),
  statusCheckRollup: checkRollup,
})

const discussed = detail.extend({
  comments: z.array(comment),
  reviews: z.array(z.object({ author, state: z.string(), body: z.string() })),
})

const listInput = inputOf({
  state: z.enum(['open', 'closed', 'merged', 'all']).default('open'),
  limit: z.int().min(1).max(50).default(20),
})

export const listPulls = defineRead(listInput, async ({ state, limit }, { remote }) => {
  // One more than was asked for shows whether the list is whole.
  const found = await remote.list(summary, ['pr', 'list', `--state=${state}`, `--limit=${limit + 1}`])
  return { pullRequests: found.slice(0, limit), more: found.length > limit }
})

const viewInput = inputOf({
  number: itemNumber,
  comments: z.boolean().default(false),
  threads: z.boolean().default(false),
})

export const viewPull = defineRead(viewInput, async ({ number, comments, threads }, { remote }) => {
  const [pr, allThreads] = await Promise.all([
    remote.view(comments ? discussed : detail, ['pr', 'view', String(number)]),
    threads ? readThreads(remote, number) : undefined,
  ])
  const unresolved = allThreads?.filter((thread) => !thread.isResolved)
  return {
    pr: pr as z.infer<typeof detail> & Partial<z.infer<typeof discussed>>,
    ...(unresolved && { threads: unresolved, resolvedThreads: allThreads!.length - unresolved.length }),
  }
})
