import { z } from 'zod'
import { type GitHubCall, itemNumber } from '../call.ts'
import { applyConventions } from './conventions.ts'
import { body, line, mutationInputOf, title } from './fields.ts'
import { defineMutation, followUp } from './mutation.ts'
import type { MutationOutcome } from './outcome.ts'

const FIELDS = ['title', 'body', 'base', 'state', 'draft'] as const

const input = mutationInputOf({
  number: itemNumber,
  title: title.optional(),
  body: body.optional(),
  base: line.max(256).optional(),
  state: z.enum(['open', 'closed']).optional(),
  draft: z.boolean().optional(),
}).refine((request) => FIELDS.some((field) => field in request), `give at least one of ${FIELDS.join(', ')}`)

type Input = z.infer<typeof input>
type Changes = Pick<Input, (typeof FIELDS)[number]>

const reply = z.object({
  url: z.string(),
  title: z.string(),
  body: z.string(),
  baseRefName: z.string(),
  state: z.string(),
  isDraft: z.boolean(),
})

async function compare(request: Input, { remote }: GitHubCall) {
  const pull = await remote.view(reply, ['pr', 'view', String(request.number)])
  const present = { ...pull, base: pull.baseRefName, state: pull.state.toLowerCase(), draft: pull.isDraft }
  const differing = FIELDS.filter((field) => request[field] !== undefined && request[field] !== present[field])
  const changes: Changes = Object.fromEntries(differing.map((field) => [field, request[field]]))
  const outcome: MutationOutcome = { status: 'updated', number: request.number, url: pull.url, notes: [] }
  return { pull, changes, outcome, settled: differing.length === 0 }
}

export const updatePull = defineMutation({
  input,
  isFinal: () => false,

  async plan(request, call) {
    const { number } = request
    const { pull, changes, outcome, settled } = await compare(request, call)
    if (settled) return outcome

    const { draft, ...patch } = changes
    const { body, ...fields } = changes
    // A body that someone else wrote must not stand in the way of another change.
    const warnings = body === undefined ? [] : applyConventions({ title: changes.title ?? pull.title, body }, call)
    const setDraft = async () => void (await call.remote.run(['pr', 'ready', String(number), `--undo=${draft}`]))
    return {
      preview: {
        action: { en: 'Change this pull request on GitHub?', zh: '在 GitHub 上修改此拉取请求？' },
        fields: { number, ...fields },
        body,
        warnings,
      },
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
