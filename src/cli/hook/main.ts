import { localeOf } from '../../repo/locale.ts'
import type { CommandHook } from '../agents/agent.ts'
import { AGENTS, isAgentName, type AgentName } from '../agents/index.ts'
import { readStdin, writeAll } from '../stdio.ts'
import type { AnswerOptions } from './answer.ts'
import { answerEvent, denyUnjudged } from './event.ts'
import { hookDeadline, needsOwnProcess, replyFromOwnProcess } from './limits.ts'
import { isObjection, type HookReply, replyOf } from './reply.ts'
import { usage } from './usage.ts'

export { warmUp } from './warm-up.ts'

/** Returns the exit code. */
export function main([agent = '', ...flags]: string[]): number {
  const { env, platform } = process
  const locale = localeOf(env)
  if ([agent, ...flags].some((argument) => argument === '--help' || argument === '-h')) {
    writeAll(1, usage()[locale])
    return 0
  }
  const hook = isAgentName(agent) && AGENTS[agent].hook
  if (!hook || hook.kind !== 'command' || flags.some((flag) => flag !== '--user')) {
    writeAll(2, usage()[locale])
    return 2
  }

  try {
    const options = { env, platform, locale, userWide: flags.length > 0, deadline: hookDeadline() }
    const { status, stdout, stderr } = replyTo(readStdin(), agent, hook, options)
    const isDelivered = writeAll(1, stdout)
    writeAll(2, stderr)
    return isDelivered || !isObjection(stdout) ? status : 2
  } catch (error) {
    // An event that cannot even be read may hold anything.
    writeAll(2, `gitkeel: ${(error as Error).message}\n`)
    return 2
  }
}

function replyTo(input: string, agent: AgentName, hook: CommandHook, options: AnswerOptions): HookReply {
  if (!needsOwnProcess(input)) return replyOf(answerEvent(input, agent, options), hook)
  const reply = replyFromOwnProcess(input)
  return 'status' in reply ? reply : replyOf(denyUnjudged(agent, '', reply[options.locale], options), hook)
}
