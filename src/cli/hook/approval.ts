import { explainDenial, explainQuestion } from '../../guard/explain.ts'
import { raisesStakes, type Verdict } from '../../guard/verdict.ts'
import { findExecutable } from '../../repo/executable.ts'
import { attempt } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { HookOutcome } from '../agents/agent.ts'
import { AGENTS } from '../agents/index.ts'
import { requestApproval, spendGrant } from '../allow/store.ts'
import type { AnswerOptions } from './answer.ts'
import type { AgentCall } from './call.ts'

const REFUSED: Message = { en: 'The user did not allow it.', zh: '用户未予批准。' }
const IF_UNASKED: Message = {
  en: 'If this session cannot ask, nothing in the call ran.',
  zh: '如果本会话无法发起询问，则其中的命令均未执行。',
}
const OUTGROWN: Message = {
  en: 'The user allowed it once, but more is at stake now than they were shown.',
  zh: '用户曾放行一次，但现在涉及的内容比当时展示的更多。',
}

const cannotAsk = (title: string): Message => ({
  en: `It needs the user's approval, and ${title} cannot ask for that here.`,
  zh: `此调用需要用户批准，而 ${title} 在此处无法发起询问。`,
})

/** What becomes of a verdict of `ask`: a question, a denial with a code, or nothing once the user has allowed it. */
export function seekApproval(
  call: AgentCall,
  verdict: Verdict,
  options: AnswerOptions,
): Exclude<HookOutcome, { decision: 'pass' }> | undefined {
  const { locale } = options
  const approved = call.canAsk === 'yes' ? undefined : spendGrant(call)
  if (approved && !raisesStakes(approved, verdict)) return undefined

  const offer = call.canAsk === 'yes' ? undefined : offerCode(call, verdict, options)?.[locale]
  if (call.canAsk === 'no') {
    const why = approved ? OUTGROWN : cannotAsk(AGENTS[call.agent].title)
    return { decision: 'deny', reason: lines(explainDenial(verdict, locale, why[locale]), offer) }
  }
  return {
    decision: 'ask',
    // An agent that finds nobody to ask hands the question to its model.
    reason: lines(explainQuestion(verdict, locale), call.canAsk === 'maybe' && lines(IF_UNASKED[locale], offer)),
    refusal: explainDenial(verdict, locale, REFUSED[locale]),
  }
}

const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n')

/** Where the request cannot be stored, the denial stands without a code. */
function offerCode(call: AgentCall, verdict: Verdict, { userWide, env }: AnswerOptions): Message | undefined {
  const code = attempt(() => requestApproval(call, verdict))
  if (code === undefined) return undefined
  const command = `${userWide || findExecutable('gitkeel', env) ? 'gitkeel' : 'npx --no gitkeel'} allow ${code}`
  return {
    en: `The user can allow it once, with "${command}" in their own terminal. After that, send exactly the same call.`,
    zh: `用户可在自己的终端中运行“${command}”放行一次，之后请原样重新发送此调用。`,
  }
}
