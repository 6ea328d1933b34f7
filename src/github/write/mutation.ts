// The one path by which anything is changed on GitHub: asked first, recorded, and never sent twice unknowingly.
import { randomBytes } from 'node:crypto'
import { fullDigest } from '../../repo/digest.ts'
import { messageOf, verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { GitHubCall } from '../call.ts'
import { type ErrorCode, GitHubError, hasCode } from '../error.ts'
import { type Preview, requireConsent } from './consent.ts'
import type { MutationOutcome } from './outcome.ts'
import { type Attempt, type HeldRecord, holdRecord } from './record.ts'

export interface MutationPlan {
  readonly preview: Preview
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
  isFinal(outcome: MutationOutcome, input: Input): boolean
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

export const defineMutation =
  <Input extends Keyed>(mutation: Mutation<Input>) =>
  async (input: Input, call: GitHubCall): Promise<MutationResult> => {
    const { idempotencyKey, cwd: _cwd, ...content } = input
    const request = fullDigest([call.tool, call.remote.fullName, content])
    // A model's retry is a new call with a new id, so only the content can tell that it is a retry.
    const key = idempotencyKey === undefined ? request : `${call.remote.fullName} ${idempotencyKey}`
    const record = await holdRecord(call.recordDirectory, key, call.signal)
    try {
      return await new Delivery(mutation, input, call, record).run(request)
    } finally {
      await record.release()
    }
  }

class Delivery<Input extends Keyed> {
  readonly #mutation: Mutation<Input>
  readonly #input: Input
  readonly #call: GitHubCall
  readonly #record: HeldRecord

  constructor(mutation: Mutation<Input>, input: Input, call: GitHubCall, record: HeldRecord) {
    this.#mutation = mutation
    this.#input = input
    this.#call = call
    this.#record = record
  }

  async run(request: string): Promise<MutationResult> {
    const [mutation, input, call] = [this.#mutation, this.#input, this.#call]
    const { found } = this.#record
    if (found && found.request !== request) throw keyConflict()
    if (found?.state === 'done' && (input.idempotencyKey !== undefined || mutation.isFinal(found.outcome, input))) {
      return { ok: true, repeated: true, ...found.outcome }
    }

    const unsettled = found?.state === 'started' ? found : undefined
    const landed = unsettled && (await this.#look(unsettled))
    if (landed) return { ok: true, repeated: true, ...(await this.#complete(unsettled, landed)) }

    const attempt = unsettled ?? newAttempt(request)
    const plan = await mutation.plan(input, call, attempt)
    if ('status' in plan) return { ok: true, repeated: true, ...plan }

    const warnings = [...(plan.preview.warnings ?? []), ...(unsettled ? [earlierAttempt[call.locale]] : [])]
    await requireConsent({ ...plan.preview, warnings }, call)
    await plan.recheck?.()
    await this.#record.write({ ...attempt, state: 'started' })
    return { ok: true, repeated: false, ...(await this.#complete(attempt, await this.#send(plan, attempt))) }
  }

  async #send(plan: MutationPlan, attempt: Attempt): Promise<MutationOutcome> {
    let failure: unknown
    const sent = await plan.send().catch((error: unknown) => void (failure = error))
    if (sent) return sent

    if (!hasCode(failure, ...NOTHING_CHANGED)) {
      const landed = await this.#look(attempt, failure)
      if (landed) return landed
      // Unless GitHub said no, the request may still be on its way.
      if (!hasCode(failure, 'GH_FAILED')) throw outcomeUnknown(failure)
    }
    if (this.#record.found?.state !== 'started') await this.#record.remove()
    throw failure
  }

  #look(attempt: Attempt, failure?: unknown): Promise<MutationOutcome | undefined> {
    return this.#mutation.find(this.#input, this.#call, attempt).catch((error: unknown) => {
      throw outcomeUnknown(failure ?? error)
    })
  }

  async #complete(attempt: Attempt, outcome: MutationOutcome): Promise<MutationOutcome> {
    const { tool, remote, cwd } = this.#call
    // The change is made whatever the disk says, and a record left as `started` leads a repeat to find it.
    await this.#record.write({ ...attempt, state: 'done', outcome }).catch(() => {})
    this.#call.announce({ version: 1, tool, repository: remote.fullName, cwd, ...outcome })
    return outcome
  }
}

function newAttempt(request: string): Attempt {
  return { version: 1, request, marker: randomBytes(12).toString('hex'), startedAt: new Date().toISOString() }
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
