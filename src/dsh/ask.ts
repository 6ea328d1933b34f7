// The one way of asking the user, for the guard's rules, GitHub mutations and review.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome } from '@deepseek-ai/dsh-user-approval'
import type { Locale, Message } from '../text/message.ts'

/** A tool call as the host gives it, or a slash command, which has no `callId`. */
export type Asker = Pick<ToolExecution, 'agent' | 'name' | 'signal'> & Partial<Pick<ToolExecution, 'callId'>>

export type Refusal = 'rejected' | 'cancelled' | 'subagent' | 'headless'

export type Consent =
  | { readonly approved: true }
  /** `reason` tells the model which refusal it was and what to do next. */
  | { readonly approved: false; readonly refusal: Refusal; readonly reason: string }

interface Reply {
  readonly outcome: 'approved' | Refusal
  /** What the user typed in place of choosing. */
  readonly remark?: string
}

const reasons: Record<Refusal, Message> = {
  rejected: {
    en: 'The user rejected this. Do not retry it or try another route.',
    zh: '用户已拒绝。请勿重试，也不要换一种方式绕过。',
  },
  cancelled: {
    en: 'The question was cancelled before the user answered.',
    zh: '用户尚未作答，询问已被取消。',
  },
  subagent: {
    en: 'This needs approval, and a subagent cannot ask for it. Report it to your parent agent.',
    zh: '此操作需要批准，而子代理无法发起询问。请向上级代理报告。',
  },
  headless: {
    en: 'This needs approval, and nobody can be asked in this headless run.',
    zh: '此操作需要批准，但本次为无界面运行，无人可以询问。',
  },
}

const words = {
  allow: { en: 'Allow once', zh: '允许一次' },
  reject: { en: 'Reject', zh: '拒绝' },
  question: { en: 'Your approval is needed', zh: '需要你的批准' },
  remark: { en: 'The user wrote:', zh: '用户留言：' },
} satisfies Record<string, Message>

const approvalOutcomes: Record<ApprovalOutcome, Reply['outcome']> = {
  'allowed-once': 'approved',
  rejected: 'rejected',
  cancelled: 'cancelled',
  unavailable: 'headless',
}

const questionFailures: Record<string, Refusal> = {
  ASK_ABORTED: 'cancelled',
  ASK_CANCELLED: 'cancelled',
  DELEGATED_CALLER: 'subagent',
  NO_PROVIDER: 'headless',
}

/** The host shows a question's detail as Markdown. Indented, it is a code block, so a command stays as it is. */
const verbatim = (text: string): string => text.replace(/^/gm, '    ')

async function putQuestion(ctx: Context, agent: Agent, signal: AbortSignal, text: string, locale: Locale) {
  const questions = ctx.get('userQuestions')
  if (!questions) return { outcome: 'headless' } satisfies Reply
  const allow = words.allow[locale]
  const question = {
    id: 'gitkeel',
    header: 'Gitkeel',
    question: words.question[locale],
    detail: verbatim(text),
    options: [{ label: words.reject[locale] }, { label: allow }],
  }
  try {
    const [answer] = (await questions.ask({ agent, signal, questions: [question] })).answers
    if (answer?.custom) return { outcome: 'rejected', remark: answer.custom } satisfies Reply
    if (!answer?.selected.length) return { outcome: 'cancelled' } satisfies Reply
    return { outcome: answer.selected.includes(allow) ? 'approved' : 'rejected' } satisfies Reply
  } catch (error) {
    const outcome = questionFailures[(error as { code?: string }).code ?? '']
    if (!outcome) throw error
    return { outcome } satisfies Reply
  }
}

const isSubagent = (agent: Agent): boolean => agent.session.header.origin === 'subagent'

/** Under the policy `never`, as with full access, the host rejects an approval without showing it. */
function approvalFor(ctx: Context, agent: Agent): Context['approval'] | undefined {
  const approval = ctx.get('approval')
  const policy = approval?.overrideOf(agent.session) ?? approval?.config.policy
  return policy === 'never' ? undefined : approval
}

/** Whether the host's own approvals, such as one to leave the sandbox, can reach a person. */
export function canApprove(ctx: Context, agent: Agent | undefined): boolean {
  if (!agent || isSubagent(agent) || !approvalFor(ctx, agent)) return false
  const answerers = ctx.events.dispatch('waterfall', ['approval/request'])
  return answerers.length > 0
}

async function reach(ctx: Context, asker: Asker, text: string, locale: Locale): Promise<Reply> {
  const { agent, name: toolName, callId, signal } = asker
  if (!agent) return { outcome: 'headless' }
  if (isSubagent(agent)) return { outcome: 'subagent' }

  const approval = approvalFor(ctx, agent)
  // The host takes an approval request only inside a model's turn.
  const inTurn = callId !== undefined && agent.status === 'running'
  if (!approval || !inTurn) return putQuestion(ctx, agent, signal, text, locale)
  return { outcome: approvalOutcomes[await approval.request({ agent, toolName, callId, reason: text, signal })] }
}

/** Shows `text` to the user. Consent is good for this one call, and nothing is remembered. */
export async function ask(ctx: Context, asker: Asker, text: string, locale: Locale): Promise<Consent> {
  const { outcome, remark } = await reach(ctx, asker, text, locale)
  if (outcome === 'approved') return { approved: true }
  const reason = reasons[outcome][locale]
  return { approved: false, refusal: outcome, reason: remark ? `${reason}\n${words.remark[locale]} ${remark}` : reason }
}
