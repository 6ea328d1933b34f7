import type { CommandHook } from '../agents/agent.ts'
import type { EventAnswer } from './event.ts'

export interface HookReply {
  /** Every agent takes 2 as a denial, with the reason on standard error. */
  readonly status: 0 | 2
  readonly stdout: string
  readonly stderr: string
}

/** An answer as the hook prints it. */
export function replyOf({ outcome, notes, isMalformed }: EventAnswer, hook: CommandHook): HookReply {
  if (isMalformed && outcome.decision === 'deny') return { status: 2, stdout: '', stderr: `${outcome.reason}\n` }
  const stderr = notes.map((note) => `gitkeel: ${note}\n`).join('')
  return { status: 0, stdout: JSON.stringify(hook.reply(outcome)) ?? '', stderr }
}

/** Whether what a hook printed stops the call or raises a question, in any agent's format. */
export const isObjection = (stdout: string): boolean =>
  /"(?:permissionDecision|permission|decision)":\s*"(?:deny|ask)"/.test(stdout)
