import { Failure } from '../text/failure.ts'
import type { Message } from '../text/message.ts'

export const ERROR_CODES = [
  'INVALID_INPUT',
  'CWD_ESCAPE',
  'GH_MISSING',
  'GH_AUTH',
  'GH_FORBIDDEN',
  'GH_RATE_LIMIT',
  'GH_TIMEOUT',
  'GH_UNREACHABLE',
  'GH_OUTPUT_CUT',
  'GH_BAD_JSON',
  'GH_FAILED',
  'CANCELLED',
  'NO_REPOSITORY',
  'NOT_FOUND',
  'READ_ONLY',
  'DECLINED',
  'NOBODY_TO_ASK',
  'NOT_ANSWERED',
  'PR_CONVENTION',
  'BRANCH_NOT_PUSHED',
  'PR_EXISTS',
  'NOT_POSSIBLE',
  'MERGE_BLOCKED',
  'PR_CHANGED',
  'IDEMPOTENCY_CONFLICT',
  'OUTCOME_UNKNOWN',
  'STATE_UNAVAILABLE',
] as const

export type ErrorCode = (typeof ERROR_CODES)[number]

export class GitHubError extends Failure {
  override readonly name = 'GitHubError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, { en, zh }: Message) {
    super({ en: `${code}: ${en}`, zh: `${code}: ${zh}` })
    this.code = code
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
