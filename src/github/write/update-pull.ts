import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { notPossible } from '../error.ts'
import { type InputOf, PULL_FIELDS } from '../inputs.ts'
import { requireBase } from '../read/branch.ts'
import { readPolicy } from '../read/policy.ts'
import { readStack } from '../read/stack.ts'
import { applyConventions } from './conventions.ts'
import { defineMutation, followUp } from './mutation.ts'
import type { MutationOutcome } from './record.ts'

type Input = InputOf<'gh_pr_update'>
type Changes = Pick<Input, (typeof PULL_FIELDS)[number]>

const reply = z.object({
  url: z.string(),
  title: z.string(),
  body: z.string(),
  baseRefName: z.string(),
  state: z.string(),
  isDraft: z.boolean(),
})

async function compare(request: Input, { remote }: GitHubCall) {
  const pull = await remote.viewPull(reply, request.number)
  const present = { ...pull, base: pull.baseRefName, state: pull.state.toLowerCase(), draft: pull.isDraft }
  const differing = PULL_FIELDS.filter((field) => request[field] !== undefined && request[field] !== present[field])
  const changes: Changes = Object.fromEntries(differing.map((field) => [field, request[field]]))
  const outcome: MutationOutcome = { status: 'updated', number: request.number, url: pull.url, notes: [] }
  return { pull, changes, outcome, settled: differing.length === 0 }
}

/** Throws what GitHub would answer to these changes. */
async function requirePossible(number: number, state: string, changes: Changes, { remote }: GitHubCall) {
  await readPolicy(remote)
  const staysShut = state === 'MERGED' || (state === 'CLOSED' && changes.state !== 'open')
  const needsOpen = (['state', 'base', 'draft'] as const).find((field) => field in changes)
  if (staysShut && needsOpen) {
    throw notPossible({
      en: `It is ${state}, so \`${needsOpen}\` cannot change.`,
      zh: `其状态为 ${state}，无法修改 \`${needsOpen}\`。`,
    })
  }
  if (changes.base === undefined) return
  const [stack] = await Promise.all([readStack(remote, number), requireBase(remote, changes.base)])
  if (stack)
    throw notPossible({
      en: 'It is in a stack, where GitHub sets the base.',
      zh: '它属于一个堆栈，目标分支由 GitHub 决定。',
    })
}

export const updatePull = defineMutation<Input>({
  async plan(request, call) {
    const { number } = request
    const { pull, changes, outcome, settled } = await compare(request, call)
    if (settled) return outcome
    await requirePossible(number, pull.state, changes, call)

    const { draft, ...patch } = changes
    const { body, ...fields } = changes
    // A body that someone else wrote must not stand in the way of another change.
    const warnings = body === undefined ? [] : applyConventions({ title: changes.title ?? pull.title, body }, call)
    const setDraft = async () => void (await call.remote.run(['pr', 'ready', String(number), `--undo=${draft}`]))
    return {
      action: { en: 'Change this pull request on GitHub?', zh: '在 GitHub 上修改此拉取请求？' },
      fields: { number, ...fields },
      body,
      warnings,
      async send() {
        if (Object.keys(patch).length === 0) return setDraft().then(() => outcome)
        await call.remote.send(z.unknown(), 'PATCH', `pulls/${number}`, patch)
        const failed = { en: '`draft` may be unchanged.', zh: '`draft` 可能未变更。' }
        return { ...outcome, notes: draft === undefined ? [] : await followUp(failed, call, setDraft) }
      },
    }
  },

  async find(request, call) {
    const { outcome, settled } = await compare(request, call)
    return settled ? outcome : undefined
  },
})
