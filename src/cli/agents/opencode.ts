import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from './agent.ts'
import { offByVariable } from './shared/switches.ts'
import { dialectOf, shellTool, systemShell } from './shared/tools.ts'

const CONNECT = `async function connect({ client, directory }) {
  const notices = new Map()
  let shell
  return {
    config: async (settings) => void (shell = settings.shell),
    async 'tool.execute.before'({ tool, sessionID, callID }, { args }) {
      const call = { tool_name: tool, tool_input: args, tool_use_id: callID, session_id: sessionID }
      const { reason, notice } = await answer({ ...call, cwd: directory, shell })
      if (reason) throw new Error(reason)
      if (!notice) return
      notices.set(callID, notice)
      client.tui.showToast({ body: { message: notice, variant: 'warning' } }).catch(() => {})
    },
    async 'tool.execute.after'({ callID }, result) {
      if (notices.has(callID)) result.output += '\\n' + notices.get(callID)
      notices.delete(callID)
    },
  }
}`

export const opencode: Agent = {
  title: 'OpenCode',
  tools: { bash: shellTool({ folderKey: 'workdir' }) },
  shell: (running, event) => dialectOf(event.shell ?? running.env.SHELL) ?? systemShell(running),
  // A plugin can only throw.
  canAsk: () => 'no',
  hook: { kind: 'module', connect: CONNECT },
  userFolder: ({ env }) => join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode'),
  files: { user: 'plugins/gitkeel.js', project: '.opencode/plugins/gitkeel.js' },
  whyOff: ({ env, scope }) => [
    offByVariable(env, 'OPENCODE_PURE'),
    scope === 'project' && offByVariable(env, 'OPENCODE_DISABLE_PROJECT_CONFIG'),
  ],
}
