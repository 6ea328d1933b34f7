import type { HookOutcome } from '../agent.ts'

const hookEventName = 'PreToolUse'

/** Claude Code's answer, which other agents have copied. It is never `allow`, which skips the user's own prompt. */
export function permissionReply(outcome: HookOutcome): object | undefined {
  if (outcome.decision !== 'pass') {
    const { decision: permissionDecision, reason: permissionDecisionReason } = outcome
    return { hookSpecificOutput: { hookEventName, permissionDecision, permissionDecisionReason } }
  }
  const { notice } = outcome
  return notice
    ? { systemMessage: notice, hookSpecificOutput: { hookEventName, additionalContext: notice } }
    : undefined
}

export const commandEntry = (command: string, timeout: number): object => ({ type: 'command', command, timeout })
