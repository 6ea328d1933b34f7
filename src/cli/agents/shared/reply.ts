import type { CommandHook, HookOutcome } from '../agent.ts'

const hookEventName = 'PreToolUse'

/** It is never `allow`, which skips the user's own prompt. */
function permissionReply(outcome: HookOutcome): object | undefined {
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

/** Claude Code's form of hook, which other agents have copied. */
export const preToolUse = {
  kind: 'command',
  event: hookEventName,
  layout: 'grouped',
  entry: commandEntry,
  reply: permissionReply,
} satisfies Partial<CommandHook>
