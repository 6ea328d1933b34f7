// GitHub merges a pull request of a stack only in the background, through an endpoint that gh does not use.
import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { GitHubError } from '../error.ts'
import { timedOut } from '../gh/failure.ts'
import { pause } from '../pause.ts'
import type { MergeMethod } from '../read/policy.ts'

const POLL_MS = 1000

const progress = z.object({
  status: z.enum(['pending', 'merged', 'enqueued', 'failed']),
  details: z.object({ message: z.string().default(''), uuid: z.guid().optional() }),
})

interface StackedMerge {
  readonly number: number
  readonly commit: string
  /** A merge queue has a method of its own, and refuses a request that names one. */
  readonly method: MergeMethod | undefined
}

export async function mergeStacked({ number, commit, method }: StackedMerge, { remote, signal }: GitHubCall) {
  const path = `pulls/${number}/merge-async`
  const { timeoutMs } = remote.patient.gh
  const deadline = Date.now() + timeoutMs
  let seen = await remote.send(progress, 'PUT', path, { sha: commit, merge_method: method })
  const { uuid } = seen.details
  while (seen.status === 'pending') {
    if (Date.now() > deadline) throw timedOut(timeoutMs)
    await pause(POLL_MS, signal)
    seen = await remote.get(progress, `${path}/${uuid}`)
  }
  if (seen.status !== 'failed') return
  const { message } = seen.details
  throw new GitHubError('MERGE_BLOCKED', { en: `Nothing was merged. ${message}`, zh: `未合并。${message}` })
}
