// The one way of asking the user, for the guard's rules, GitHub mutations and review.
import type { Context, Events } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome } from '@deepseek-ai/dsh-user-approval'
import { codeOf } from '../repo/system.ts'
import { maskCommand } from '../secrets/scan.ts'
import type { Locale, Message } from '../text/message.ts'

/** A tool call as the host gives it, or a slash command, which has no `callId`. */
export type Asker = Pick<ToolExecution, 'agent' | 'name' | 'signal'> &
  Partial<Pick<ToolExecution, 'callId' | 'parent' | 'arguments'>>

export interface Refused {
  readonly approved: false
  readonly refusal: 'rejected' | 'remarked' | 'cancelled' | 'subagent' | 'headless'
  /** Which refusal it was, and for a model what to do next. */
  readonly reason: string
}

export type Consent = { readonly approved: true } | Refused

type Refusal = Refused['refusal']

interface Question {
  readonly text: string
  /** The whole call that the question is about. */
  readonly call?: string
  readonly locale: Locale
}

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
  remarked: {
    en: 'The user wrote a reply in place of choosing. If it is a yes, send the call again, and they can press "Allow once". They wrote:',
    zh: '用户没有选择，而是写了留言。如果留言表示同意，请重新发送该调用，由用户点击“允许一次”。留言如下：',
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
  call: { en: 'The whole call:', zh: '完整的调用：' },
  declined: { en: 'You did not approve it, so it was not done.', zh: '你没有批准，因此未执行。' },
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
const asCodeBlock = (text: string): string => text.replace(/^/gm, '    ')

const withCall = ({ text, call, locale }: Question): string =>
  call === undefined ? text : `${text}\n\n${words.call[locale]}\n${maskCommand(call)}`

const withoutLastLines = (text: string, lines: string): string =>
  text.endsWith(`\n${lines}`) ? text.slice(0, -lines.length - 1) : text

/** Asks in the chat, for where the host's approval panel cannot be used. */
async function putQuestion(ctx: Context, { agent, signal }: Asker, asked: Question): Promise<Reply> {
  const [yes, no] = [words.allow[asked.locale], words.reject[asked.locale]]
  const wording = { question: words.question[asked.locale], detail: asCodeBlock(withCall(asked)) }
  const questions = ctx.get('userQuestions')
  if (!questions) return { outcome: 'headless' }
  const question = { id: 'gitkeel', header: 'Gitkeel', ...wording, options: [{ label: no }, { label: yes }] }
  try {
    const [answer] = (await questions.ask({ agent, signal, questions: [question] })).answers
    if (answer?.custom) return { outcome: 'remarked', remark: answer.custom }
    if (!answer?.selected.length) return { outcome: 'cancelled' }
    return { outcome: answer.selected.includes(yes) ? 'approved' : 'rejected' }
  } catch (error) {
    const outcome = questionFailures[codeOf(error)]
    if (!outcome) throw error
    return { outcome }
  }
}

const isSubagent = (agent: Agent): boolean => agent.session.header.origin === 'subagent'

/** Under the policy `never`, as with full access, the host rejects an approval without showing it. */
function approvalFor(ctx: Context, agent: Agent): Context['approval'] | undefined {
  const approval = ctx.get('approval')
  const policy = approval?.overrideOf(agent.session) ?? approval?.config.policy
  return policy === 'never' ? undefined : approval
}

const interceptors = new WeakMap<Context, number>()

/** Stands between the host's approvals and the person who answers them, until the returned function is called. */
export function interceptApproval(ctx: Context, listener: Events['approval/request']): () => void {
  const count = (step: number) => interceptors.set(ctx.root, (interceptors.get(ctx.root) ?? 0) + step)
  return ctx.effect(() => {
    const stop = ctx.on('approval/request', listener, { prepend: true })
    count(1)
    return () => (stop(), count(-1))
  })
}

/** Whether the host's own approvals, such as one to leave the sandbox, can reach a person. */
export function canApprove(ctx: Context, agent: Agent | undefined): boolean {
  if (!agent || isSubagent(agent) || !approvalFor(ctx, agent)) return false
  const listeners = ctx.events.dispatch('waterfall', ['approval/request'])
  return listeners.length > (interceptors.get(ctx.root) ?? 0)
}

async function reach(ctx: Context, asker: Asker, question: Question): Promise<Reply> {
  const { agent, name: toolName, callId, parent, signal } = asker
  if (!agent) return { outcome: 'headless' }
  if (isSubagent(agent)) return { outcome: 'subagent' }

  const approval = approvalFor(ctx, agent)
  // The host takes an approval request only inside a model's turn.
  const inTurn = callId !== undefined && agent.status === 'running'
  if (!approval || !inTurn) return putQuestion(ctx, asker, question)
  // Under the reason, the host's panel shows the argument `command` of a call that the model made itself.
  const { command } = Object(parent === undefined ? asker.arguments : {}) as { command?: unknown }
  const reason = typeof command === 'string' ? withoutLastLines(question.text, command) : withCall(question)
  return { outcome: approvalOutcomes[await approval.request({ agent, toolName, callId, reason, signal })] }
}

/** Consent is good for this one call, and nothing is remembered. */
export async function ask(ctx: Context, asker: Asker, question: Question): Promise<Consent> {
  const { outcome, remark } = await reach(ctx, asker, question)
  if (outcome === 'approved') return { approved: true }
  // A person reads the result of a slash command.
  const toPerson = asker.name.startsWith('/') && outcome !== 'headless'
  const reason = toPerson ? [words.declined[question.locale]] : [reasons[outcome][question.locale], remark ?? []]
  return { approved: false, refusal: outcome, reason: reason.flat().join('\n') }
}
