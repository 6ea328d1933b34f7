import { namesGuardedProgram } from '../../guard/unparsed.ts'
import { recordFindings } from '../../log/write.ts'
import { messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { ToolEvent } from '../agents/agent.ts'
import { AGENTS, type AgentName } from '../agents/index.ts'
import { answerCall, type AnswerOptions, type CallAnswer } from './answer.ts'
import { callIn, type AgentCall } from './call.ts'

export interface EventAnswer extends CallAnswer {
  /** The event could not be read, so it may come from an agent that would not understand a reply. */
  readonly isMalformed?: boolean
}

const NO_OBJECTION: CallAnswer = { outcome: { decision: 'pass' }, notes: [] }

/** Answers an event, given as an object or as JSON. Never throws: to an agent, a hook that crashes has no objection. */
export function answerEvent(event: ToolEvent | string, agent: AgentName, options: AnswerOptions): EventAnswer {
  let call: AgentCall | undefined
  try {
    call = callIn(Object(typeof event === 'string' ? JSON.parse(event) : event), agent, options)
    return call ? answerCall(call, options) : NO_OBJECTION
  } catch (error) {
    const message = messageOf(error)[options.locale]
    if (call) return denyUnjudged(agent, call.cwd, message, options)
    return answerMalformed(typeof event === 'string' ? event : JSON.stringify(event), agent, message, options)
  }
}

/** A command that the guard did not get to the end of may hold anything. */
export function denyUnjudged(agent: AgentName, cwd: string, cause: string, { locale }: AnswerOptions): CallAnswer {
  const reason = {
    en: `gitkeel could not judge this call (${cause}), so it was denied and nothing in it ran. Send it in smaller parts, or give it to the user to run.`,
    zh: `gitkeel 未能判定本次调用（${cause}），因此已拒绝，其中的命令均未执行。请拆成几次较小的调用，或交给用户执行。`,
  }[locale]
  logUnreadable(agent, cwd)
  return { outcome: { decision: 'deny', reason }, notes: [] }
}

const NAMES_GUARDED: Message = {
  en: 'It names git or another guarded program, so it was denied and nothing in it ran. Ask the user to run gitkeel doctor.',
  zh: '其中出现了 git 或其他受保护的程序，因此已被拒绝，命令均未执行。请让用户运行 gitkeel doctor。',
}

function answerMalformed(json: string, agent: AgentName, fault: string, { locale }: AnswerOptions): EventAnswer {
  const cause = {
    en: `could not judge this ${AGENTS[agent].title} event: ${fault}.`,
    zh: `无法判定这个 ${AGENTS[agent].title} 事件：${fault}。`,
  }[locale]
  if (!namesGuardedProgram(unescaped(json))) return { ...NO_OBJECTION, notes: [cause] }
  logUnreadable(agent, '')
  return {
    outcome: { decision: 'deny', reason: `gitkeel ${cause}\n${NAMES_GUARDED[locale]}` },
    notes: [],
    isMalformed: true,
  }
}

const logUnreadable = (source: AgentName, cwd: string): unknown =>
  recordFindings({ source, cwd, findings: [{ rule: 'unreadable', decision: 'deny', words: '' }] })

/** In JSON that does not parse, the `n` of `\ngit` would hide the start of the word. */
function unescaped(json: string): string {
  return json.replace(/\\(?:u[\da-fA-F]{4}|[bfnrt"\\/])/g, (escape) => JSON.parse(`"${escape}"`))
}
