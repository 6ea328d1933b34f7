// The one path by which anything is changed on GitHub: asked first, recorded, and never sent twice unknowingly.
import { randomBytes } from 'node:crypto'
import { fullDigest } from '../../repo/digest.ts'
import { messageOf, verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { GitHubCall } from '../call.ts'
import { type ErrorCode, GitHubError, hasCode } from '../error.ts'
import { type Preview, requireConsent } from './consent.ts'
import { type Attempt, type HeldRecord, type MutationOutcome, withRecord } from './record.ts'

export interface MutationPlan extends Preview {
  /** Runs after the approval, and throws if what was shown no longer holds. */
  recheck?(): Promise<void>
  /** Makes the change. Returning nothing leaves it to `find` to say what came of it. */
  send(): Promise<MutationOutcome | undefined>
}

export interface Mutation<Input> {
  /** Reads and checks, but changes nothing. An outcome means that GitHub is already as asked. */
  plan(input: Input, call: GitHubCall, attempt: Attempt): Promise<MutationPlan | MutationOutcome>
  /** Looks on GitHub for the effect of an approved attempt. */
  find(input: Input, call: GitHubCall, attempt: Attempt): Promise<MutationOutcome | undefined>
  /**
   * Whether the recorded outcome answers a repeat that has no key, as it must where sending again makes a copy.
   * Otherwise GitHub's present state answers it, so that a title can be changed back.
   */
  isFinal?(outcome: MutationOutcome, input: Input): boolean
}

export interface MutationResult extends MutationOutcome {
  readonly ok: true
  /** It had been done before, and this call sent nothing. */
  readonly repeated: boolean
}

type Keyed = { readonly idempotencyKey?: string; readonly cwd?: string }

/** After these failures, GitHub has certainly not made the change. */
const NOTHING_CHANGED: readonly ErrorCode[] = [
  'GH_MISSING',
  'GH_AUTH',
  'GH_FORBIDDEN',
  'GH_RATE_LIMIT',
  'NOT_FOUND',
  'PR_CHANGED',
  'MERGE_BLOCKED',
]

const earlierAttempt: Message = {
  en: 'An earlier attempt got no answer, and GitHub shows no trace of it.',
  zh: '上一次尝试没有得到响应，GitHub 上也没有它的痕迹。',
}

export function defineMutation<Input extends Keyed>(mutation: Mutation<Input>) {
  return (input: Input, call: GitHubCall): Promise<MutationResult> => {
    const { idempotencyKey, cwd: _cwd, ...content } = input
    const request = fullDigest([call.tool, call.remote.fullName, content])
    // A model's retry is a new call with a new id, so only the content can tell that it is a retry.
    const key = idempotencyKey === undefined ? request : `${call.remote.fullName} ${idempotencyKey}`
    return withRecord(call, key, (record) => deliver(mutation, input, call, record, request))
  }
}

async function deliver<Input extends Keyed>(
  mutation: Mutation<Input>,
  input: Input,
  call: GitHubCall,
  record: HeldRecord,
  request: string,
): Promise<MutationResult> {
  const { found } = record
  if (found && found.request !== request) throw keyConflict()
  if (found?.state === 'done' && (input.idempotencyKey !== undefined || mutation.isFinal?.(found.outcome, input))) {
    return { ok: true, repeated: true, ...found.outcome }
  }
  const isUnsettled = found?.state === 'started'
  const attempt = isUnsettled ? found : newAttempt(request)

  const look = (failure?: unknown) =>
    mutation.find(input, call, attempt).catch((error: unknown) => {
      throw outcomeUnknown(failure ?? error)
    })

  async function send(plan: MutationPlan): Promise<MutationOutcome> {
    let failure: unknown
    const sent = await plan.send().catch((error: unknown) => void (failure = error))
    if (sent) return sent

    if (!hasCode(failure, ...NOTHING_CHANGED)) {
      const landed = await look(failure)
      if (landed) return landed
      // Unless GitHub said no, the request may still be on its way.
      if (!hasCode(failure, 'GH_FAILED')) throw outcomeUnknown(failure)
    }
    if (!isUnsettled) await record.remove()
    throw failure
  }

  async function complete(outcome: MutationOutcome, repeated: boolean): Promise<MutationResult> {
    // The change is made whatever the disk says, and a record left as `started` leads a repeat to find it.
    await record.write({ ...attempt, state: 'done', outcome }).catch(() => {})
    call.announce({ version: 1, tool: call.tool, repository: call.remote.fullName, cwd: call.cwd, ...outcome })
    return { ok: true, repeated, ...outcome }
  }

  const landed = isUnsettled && (await look())
  if (landed) return complete(landed, true)
  const plan = await mutation.plan(input, call, attempt)
  if ('status' in plan) return { ok: true, repeated: true, ...plan }

  const warnings = [...(plan.warnings ?? []), ...(isUnsettled ? [earlierAttempt[call.locale]] : [])]
  await requireConsent({ ...plan, warnings }, call)
  await plan.recheck?.()
  await record.write({ ...attempt, state: 'started' })
  return complete(await send(plan), false)
}

function newAttempt(request: string): Attempt {
  return { version: 1, request, marker: randomBytes(12).toString('hex'), startedAt: new Date().toISOString() }
}

/** The URL of a pull request or issue ends in its number. */
export function created(url: string): MutationOutcome | undefined {
  const number = /\/(\d+)$/.exec(url)?.[1]
  return number ? { status: 'created', number: Number(number), url, notes: [] } : undefined
}

/** Runs a step that follows a change. The change stands if the step fails, so the failure becomes a note. */
export async function followUp(step: Message, call: GitHubCall, run: () => Promise<Message | void>): Promise<string[]> {
  try {
    const note = await run()
    return note ? [note[call.locale]] : []
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error
    return [`${step[call.locale]} ${error.text[call.locale]}`]
  }
}

const keyConflict = () =>
  new GitHubError('IDEMPOTENCY_CONFLICT', {
    en: 'This idempotencyKey was used for a different request. Nothing was sent. Use a new key.',
    zh: '此 idempotencyKey 已用于另一个请求。未发送任何内容。请换用新的键。',
  })

function outcomeUnknown(cause: unknown): GitHubError {
  const detail = cause ? messageOf(cause) : verbatim('')
  return new GitHubError('OUTCOME_UNKNOWN', {
    en: `GitHub may or may not have made this change. Repeat the call unchanged: it looks before it sends again.\n${detail.en}`,
    zh: `无法确定 GitHub 是否已执行此变更。请原样重试：再次发送前会先查询。\n${detail.zh}`,
  })
}
