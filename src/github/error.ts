import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'

/** Every code, and whether the same call may succeed later with nothing changed. */
export const retryable = {
  INVALID_INPUT: false,
  CWD_ESCAPE: false,
  GH_MISSING: false,
  GH_AUTH: false,
  GH_FORBIDDEN: false,
  GH_RATE_LIMIT: true,
  GH_TIMEOUT: true,
  GH_UNREACHABLE: true,
  GH_OUTPUT_CUT: false,
  GH_BAD_JSON: false,
  GH_FAILED: false,
  CANCELLED: true,
  NO_REPOSITORY: false,
  NOT_FOUND: false,
  READ_ONLY: false,
  DECLINED: false,
  NOBODY_TO_ASK: false,
  NOT_ANSWERED: true,
  PR_CONVENTION: false,
  BRANCH_NOT_PUSHED: false,
  PR_EXISTS: false,
  NOT_POSSIBLE: false,
  MERGE_BLOCKED: false,
  PR_CHANGED: false,
  IDEMPOTENCY_CONFLICT: false,
  OUTCOME_UNKNOWN: true,
  STATE_UNAVAILABLE: false,
} as const

export type ErrorCode = keyof typeof retryable

export class GitHubError extends Failure {
  override readonly name = 'GitHubError'
  readonly code: ErrorCode
  readonly retryable: boolean

  constructor(code: ErrorCode, { en, zh }: Message, options: { retryable?: boolean } = {}) {
    super({ en: `${code}: ${en}`, zh: `${code}: ${zh}` })
    this.code = code
    this.retryable = options.retryable ?? retryable[code]
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is GitHubError =>
  error instanceof GitHubError && codes.includes(error.code)

export const cancelled = (): GitHubError =>
  new GitHubError('CANCELLED', { en: 'The call was cancelled.', zh: '调用已取消。' })

/** For a change that is refused before anything reaches GitHub. */
export const notSent = (code: ErrorCode, { en, zh }: Message): GitHubError =>
  new GitHubError(code, { en: `Nothing was sent. ${en}`, zh: `未发送任何内容。${zh}` })

/** For a change that GitHub would refuse, so that nobody is asked to approve it. */
export const notPossible = (why: Message): GitHubError => notSent('NOT_POSSIBLE', why)

/** For `.catch`, where absence is an answer and any other failure is not. */
export function ignoreNotFound(error: unknown): undefined {
  if (!hasCode(error, 'NOT_FOUND')) throw error
}
