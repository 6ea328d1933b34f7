import type { Message } from '../../text/message.ts'
import type { GitHubCall, Caller } from '../call.ts'
import { cancelled, type ErrorCode, GitHubError } from '../error.ts'

const QUESTION_STANDS_MS = 5 * 60 * 1000

/** In English a field goes by the name of its argument. */
const CHINESE_NAMES = {
  repository: '仓库',
  number: '编号',
  title: '标题',
  body: '正文',
  head: '源分支',
  base: '目标分支',
  commit: '提交',
  draft: '草稿',
  state: '状态',
  labels: '标签',
  thread: '讨论串',
  file: '文件',
  line: '行',
  resolve: '标记为已解决',
  method: '合并方式',
  passedChecks: '通过的检查',
  deleteBranch: '删除远程分支',
}

type Field = keyof typeof CHINESE_NAMES

/** What the user is shown: the action, then each value as it will be sent. Absent values are left out. */
export interface Preview {
  readonly action: Message
  readonly fields: Readonly<Partial<Record<Field, string | number | boolean>>>
  /** Shown last, so that no text in it can pose as another field. */
  readonly body?: string
  readonly warnings?: readonly string[]
}

const refusalCodes: Readonly<Record<string, ErrorCode>> = { rejected: 'DECLINED', cancelled: 'NOT_ANSWERED' }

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
  const values = Object.entries({ repository: call.remote.fullName, ...fields })
  const nameOf = (field: string) => (call.locale === 'zh' ? CHINESE_NAMES[field as Field] : field)
  const lines = values.filter(([, value]) => value !== undefined).map(([name, value]) => `${nameOf(name)}: ${value}`)
  if (body !== undefined) lines.push(`${nameOf('body')}:`, body)
  const question = [action[call.locale], ...warnings, ...lines].join('\n')

  const expiry = new AbortController()
  const timer = setTimeout(() => expiry.abort(), QUESTION_STANDS_MS)
  const consent = await call
    .confirm(question, AbortSignal.any([call.signal, expiry.signal]))
    .finally(() => clearTimeout(timer))

  if (call.signal.aborted) throw cancelled()
  if (expiry.signal.aborted) {
    throw new GitHubError('NOT_ANSWERED', {
      en: 'Nothing was sent. The user did not answer within five minutes.',
      zh: '未发送任何内容。用户在五分钟内没有作答。',
    })
  }
  if (!consent.approved) {
    throw new GitHubError(refusalCodes[consent.refusal] ?? 'NOBODY_TO_ASK', {
      en: `Nothing was sent. ${consent.reason}`,
      zh: `未发送任何内容。${consent.reason}`,
    })
  }
  // The permissions can change while the question stands.
  requireWritable(call)
}
