// Written from Cursor's documentation. Cursor needs an account, so it has not been run.
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from './agent.ts'
import { dialectOf, shellTool, systemShell } from './shared/tools.ts'

export const cursor: Agent = {
  title: 'Cursor',
  tools: { Shell: shellTool({ folderKey: 'working_directory' }) },
  shell: (running) => dialectOf(running.env.SHELL) ?? systemShell(running),
  // Cursor accepts `ask` for this event, but does not enforce it.
  canAsk: () => 'no',
  hook: {
    kind: 'command',
    event: 'preToolUse',
    layout: 'flat',
    tolerates: ['comments'],
    entry: (command, timeout) => ({ command, timeout }),
    // Cursor has no answer for "no objection", and counts silence as a failed hook.
    reply: (outcome) =>
      outcome.decision === 'pass'
        ? { permission: 'allow' }
        : { permission: 'deny', user_message: outcome.reason, agent_message: outcome.reason },
  },
  userFolder: () => join(homedir(), '.cursor'),
  files: { user: 'hooks.json', project: '.cursor/hooks.json' },
  whyOff: () => [],
}
