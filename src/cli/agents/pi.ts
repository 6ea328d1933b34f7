import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { readJson } from '../../config/documents.ts'
import { readText } from '../../repo/files.ts'
import type { Agent, AgentProcess } from './agent.ts'
import { offBySetting } from './shared/switches.ts'
import { dialectOf, shellTool } from './shared/tools.ts'

const CONNECT = `function connect(pi) {
  const notices = new Map()
  pi.on('tool_call', async ({ toolName, toolCallId, input }, { cwd, hasUI, ui, sessionManager }) => {
    const call = { tool_name: toolName, tool_input: input, tool_use_id: toolCallId }
    const outcome = await answer({ ...call, session_id: sessionManager.getSessionId(), cwd, hasUI })
    if (outcome.decision === 'ask' && (await ui.confirm('gitkeel', outcome.reason))) return
    if (outcome.reason) return { block: true, reason: outcome.refusal ?? outcome.reason }
    if (!outcome.notice) return
    notices.set(toolCallId, outcome.notice)
    ui.notify(outcome.notice, 'warning')
  })
  pi.on('tool_result', ({ toolCallId, content }) => {
    const text = notices.get(toolCallId)
    if (notices.delete(toolCallId)) return { content: [...content, { type: 'text', text }] }
  })
}`

const userFolder = ({ env }: AgentProcess): string => (env.PI_CODING_AGENT_DIR || '~/.pi/agent').replace(/^~/, homedir)

export const pi: Agent = {
  title: 'pi',
  tools: { bash: shellTool() },

  shell(running, { cwd }) {
    const [chosen] = [join(String(cwd), '.pi'), userFolder(running)]
      .map((folder) => readJson(readText(join(folder, 'settings.json')) ?? '{}').value)
      .flatMap((settings) => (settings as { shellPath?: unknown } | undefined)?.shellPath ?? [])
    return dialectOf(chosen) ?? 'bash'
  },

  canAsk: ({ hasUI }) => (hasUI ? 'yes' : 'no'),
  hook: { kind: 'module', connect: CONNECT },
  userFolder,
  files: { user: 'extensions/gitkeel.js', project: '.pi/extensions/gitkeel.js' },

  whyOff({ read, path }) {
    const settings = read(join(dirname(path), '../settings.json'))
    // `pi config` writes `-PATH` for what the user switches off. By hand, `!PATTERN` does the same.
    const excludes = (entry: unknown) => /^[-!](.*\/)?(gitkeel(\.js|\.?\*)|\*+(\.js)?)$/.test(String(entry))
    return [[settings.get('extensions')].flat().some(excludes) && offBySetting('extensions', settings.path)]
  },
}
