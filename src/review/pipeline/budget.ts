// What a run will cost, before any call is made.
import { Failure, messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { promptFile } from '../prompts.ts'
import { assess } from './assess.ts'
import { cachedAnswer } from './dispatch.ts'
import type { Review } from './task.ts'
import { votersFor } from './votes.ts'

const BYTES_PER_TOKEN = 4
/** Nobody knows yet how many claims there will be, so one batch of them is allowed for every so many finders. */
const FINDERS_PER_BATCH = 16
/** What an approval allows beyond the estimate, for retries and further votes. */
const MARGIN = 1.5

/**
 * `finderCalls` counts the finders that have no answer, in this run or an earlier one, and `calls` adds an allowance for
 * votes. `promptTokens` is a floor: it has the prompts that are known now, but no reading and no reply.
 */
export async function estimate(review: Review) {
  const { tasks, outcome } = await assess(review)
  let [due, finderCalls, bytes] = [0, 0, 0]
  for (const task of tasks) {
    if (await cachedAnswer(review, task)) continue
    due++
    finderCalls += Number(task.stage === 'find')
    bytes += Buffer.byteLength(promptFile('reviewer.md')) + Buffer.byteLength(await task.prompt())
  }
  const votes = Math.ceil(finderCalls / FINDERS_PER_BATCH) * votersFor(outcome.mode)
  return { finderCalls, calls: Math.max(due, finderCalls + votes), promptTokens: Math.round(bytes / BYTES_PER_TOKEN) }
}

export function costOf({ calls, promptTokens }: { calls: number; promptTokens: number }): Message {
  const tokens = Number(promptTokens.toPrecision(2)).toLocaleString('en')
  return {
    en: `This review takes about ${calls} calls and at least ${tokens} prompt tokens.`,
    zh: `此次审查约需 ${calls} 次调用，至少 ${tokens} 个提示词 token。`,
  }
}

/** How many calls the run may have made when it ends. Where `maxCalls` is too few, only the user can allow more. */
export async function budgetFor(review: Review): Promise<number> {
  const { session, run } = review
  const { maxCalls } = session.settings
  const needed = await estimate(review)
  if (needed.calls === 0) return maxCalls
  const cost = costOf(needed)
  const total = run.calls + needed.calls
  if (total <= maxCalls) {
    session.progress(cost[session.locale], 'estimate')
    return maxCalls
  }

  const allowed = Math.ceil(needed.calls * MARGIN)
  const left = Math.max(0, maxCalls - run.calls)
  const problem = { en: `${cost.en} Calls left in the budget: ${left}.`, zh: `${cost.zh}预算只剩 ${left} 次调用。` }
  await session
    .confirm({ en: `${problem.en} Allow up to ${allowed}?`, zh: `${problem.zh}是否允许最多 ${allowed} 次？` })
    .catch((error: unknown) => {
      const refusal = messageOf(error)
      throw new Failure({
        en: `${problem.en} No call was made. Review fewer commits or paths, skip folders in REVIEW.md, or raise maxCalls to ${total}. ${refusal.en}`,
        zh: `${problem.zh}未进行任何调用。请减少要审查的提交或路径，在 REVIEW.md 中跳过部分目录，或把 maxCalls 调到 ${total}。${refusal.zh}`,
      })
    })
  return run.calls + allowed
}
