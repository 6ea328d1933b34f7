import { verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { GitHubCall, Caller } from '../call.ts'
import { cancelled, type ErrorCode, GitHubError, notSent } from '../error.ts'

const QUESTION_STANDS_MS = 5 * 60 * 1000

const LABELS = {
  repository: { en: 'repository', zh: '仓库' },
  number: { en: 'number', zh: '编号' },
  title: { en: 'title', zh: '标题' },
  body: { en: 'body', zh: '正文' },
  head: { en: 'from branch', zh: '源分支' },
  base: { en: 'into branch', zh: '目标分支' },
  commit: { en: 'commit', zh: '提交' },
  draft: { en: 'draft', zh: '草稿' },
  state: { en: 'state', zh: '状态' },
  labels: { en: 'labels', zh: '标签' },
  thread: { en: 'thread', zh: '讨论串' },
  file: { en: 'file', zh: '文件' },
  line: { en: 'line', zh: '行' },
  resolve: { en: 'mark as resolved', zh: '标记为已解决' },
  method: { en: 'method', zh: '合并方式' },
  checks: { en: 'checks', zh: '检查' },
  jobs: { en: 'jobs', zh: '作业' },
  deleteBranch: { en: 'delete the branch on GitHub', zh: '删除远程分支' },
} satisfies Record<string, Message>

const YES: Message = { en: 'yes', zh: '是' }
const NO: Message = { en: 'no', zh: '否' }

type Field = keyof typeof LABELS

/** What the user is shown: the action, then each value as it will be sent. Absent values are left out. */
export interface Preview {
  readonly action: Message
  readonly fields: Readonly<Partial<Record<Field, string | number | boolean>>>
  /** Shown last, so that no text in it can pose as another field. */
  readonly body?: string
  readonly warnings?: readonly string[]
}

const refusalCodes: Readonly<Record<string, ErrorCode>> = {
  rejected: 'DECLINED',
  remarked: 'NOT_ANSWERED',
  cancelled: 'NOT_ANSWERED',
}

export function requireWritable(caller: Caller): void {
  if (!caller.isReadOnly()) return
  throw new GitHubError('READ_ONLY', {
    en: 'This session is read-only, so nothing was sent to GitHub. Ask the user to change its permissions.',
    zh: '当前会话为只读，未向 GitHub 发送任何内容。请让用户调整会话权限。',
  })
}

/** Returns once the user has approved exactly this preview. */
export async function requireConsent(
  { action, fields, body, warnings = [] }: Preview,
  call: GitHubCall,
): Promise<void> {
  const lines = Object.entries({ repository: call.remote.fullName, ...fields }).flatMap(([field, value]) => {
    const shown = typeof value === 'boolean' ? (value ? YES : NO)[call.locale] : value
    return shown === undefined ? [] : [`${LABELS[field as Field][call.locale]}: ${shown}`]
  })
  if (body !== undefined) lines.push(`${LABELS.body[call.locale]}:`, body)
  const question = [action[call.locale], ...warnings, ...lines].join('\n')

  const expiry = new AbortController()
  const timer = setTimeout(() => expiry.abort(), QUESTION_STANDS_MS)
  const consent = await call
    .confirm(question, AbortSignal.any([call.signal, expiry.signal]))
    .finally(() => clearTimeout(timer))

  if (call.signal.aborted) throw cancelled()
  if (expiry.signal.aborted) {
    throw notSent('NOT_ANSWERED', {
      en: 'The user did not answer within five minutes.',
      zh: '用户在五分钟内没有作答。',
    })
  }
  if (!consent.approved) {
    throw notSent(refusalCodes[consent.refusal] ?? 'NOBODY_TO_ASK', verbatim(consent.reason))
  }
  // The permissions can change while the question stands.
  requireWritable(call)
}
