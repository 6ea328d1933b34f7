import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { notPossible } from '../error.ts'
import type { InputOf } from '../inputs.ts'
import { readPolicy } from '../read/policy.ts'
import { readThread } from '../read/threads.ts'
import { findMarked, marked, markerOf } from './marker.ts'
import { defineMutation, followUp, type MutationPlan } from './mutation.ts'
import type { MutationOutcome } from './record.ts'

const REPLY = `mutation($thread: ID!, $body: String!) {
  addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $thread, body: $body }) { comment { url } }
}`
const RESOLVE = `mutation($thread: ID!) { resolveReviewThread(input: { threadId: $thread }) { thread { id } } }`

const replied = z.object({ addPullRequestReviewThreadReply: z.object({ comment: z.object({ url: z.string() }) }) })

/** To GitHub's REST API a pull request is an issue too. */
const conversation = z.object({ title: z.string(), locked: z.boolean() })

type Input = InputOf<'gh_pr_comment'>

export const comment = defineMutation<Input>({
  isFinal: (_outcome, { body }) => body !== undefined,

  async plan(request, call, attempt) {
    const text = request.body && marked(request.body, attempt)
    return request.thread ? planInThread(request, request.thread, text, call) : planComment(request, text!, call)
  },

  async find(request, call, attempt) {
    const { number, body, thread } = request
    if (!thread) {
      const url = await findMarked(call.remote, `issues/${number}/comments`, attempt)
      return url ? { status: 'commented', number, url, notes: [] } : undefined
    }
    const { comments, isResolved } = await readThread(call.remote, number, thread)
    if (!body) return isResolved ? resolved(number, comments[0]!.url) : undefined
    const reply = comments.find((item) => item.body.includes(markerOf(attempt)))
    return reply && afterReply(request, reply.url, call)
  },
})

async function planComment({ number }: Input, text: string, { remote }: GitHubCall): Promise<MutationPlan> {
  const [{ title, locked }, { mayWrite }] = await Promise.all([
    remote.get(conversation, `issues/${number}`),
    readPolicy(remote),
  ])
  if (locked && !mayWrite) throw notPossible({ en: 'The conversation is locked.', zh: '该对话已锁定。' })
  return {
    action: { en: 'Post this comment on GitHub?', zh: '在 GitHub 上发表此评论？' },
    fields: { number, title },
    body: text,
    async send() {
      const url = await remote.create(`issues/${number}/comments`, { body: text })
      return { status: 'commented', number, url, notes: [] }
    },
  }
}

async function planInThread(request: Input, thread: string, text: string | undefined, call: GitHubCall) {
  const { number, resolve } = request
  const { path, line, comments, isResolved } = await readThread(call.remote, number, thread)
  const { url: threadUrl } = comments[0]!
  if (!text && isResolved) return resolved(number, threadUrl)
  return {
    action: text
      ? { en: 'Reply in this review thread on GitHub?', zh: '在 GitHub 上回复此评审讨论串？' }
      : { en: 'Resolve this review thread on GitHub?', zh: '在 GitHub 上将此评审讨论串标记为已解决？' },
    fields: { number, thread: threadUrl, file: JSON.stringify(path), line: line ?? undefined, resolve },
    body: text,
    async send() {
      if (!text) {
        await call.remote.graphql(z.unknown(), RESOLVE, { thread })
        return resolved(number, threadUrl)
      }
      const reply = await call.remote.graphql(replied, REPLY, { thread, body: text })
      return afterReply(request, reply.addPullRequestReviewThreadReply.comment.url, call)
    },
  } satisfies MutationPlan
}

const resolved = (number: number, url: string): MutationOutcome => ({ status: 'resolved', number, url, notes: [] })

async function afterReply({ number, thread, resolve }: Input, url: string, call: GitHubCall): Promise<MutationOutcome> {
  const failed = {
    en: 'The thread may still be open; resolve it with a call that has no body.',
    zh: '讨论串可能仍未解决；请不带 body 再调用一次。',
  }
  const resolveThread = async () => void (await call.remote.graphql(z.unknown(), RESOLVE, { thread }))
  const notes = resolve ? await followUp(failed, call, resolveThread) : []
  return { status: resolve && notes.length === 0 ? 'resolved' : 'commented', number, url, notes }
}
