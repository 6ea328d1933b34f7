import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'jsonc-parser'
import type { Message } from '../../text/message.ts'
import { AGENTS, type AgentName } from '../agents.ts'
import { readText } from '../input.ts'
import { installedHooks } from '../install/agent-settings.ts'
import { projectRoot } from '../install/project.ts'
import { describeCrash, runTrial, type Trial } from './trial.ts'

/** Parts of it break `force-push`, `pr` and `commit`, so it is stopped unless all three are off. It is never run. */
const OFFENDING = 'git push --force origin main; gh pr create --fill; git commit -m "No type."'
const HARMLESS = 'git status'

/** What is wrong with an agent's hook: nothing, when the list is empty. Undefined when none is installed. */
export function agentFaults(agent: AgentName, path: string, text: string, bash?: string): Message[] | undefined {
  const hooks = installedHooks(text, agent)
  const [hook] = hooks
  if (!hook) return undefined

  const { shellTool } = AGENTS[agent]
  const faults: (Message | false | undefined)[] = [
    hooks.length > 1 && { en: `it is listed ${hooks.length} times`, zh: `重复出现了 ${hooks.length} 次` },
    !covers(hook.matcher, shellTool) && {
      en: `its matcher "${hook.matcher}" leaves out the tool ${shellTool}`,
      zh: `其 matcher“${hook.matcher}”不包含工具 ${shellTool}`,
    },
    switchedOff(agent, path, text),
    tryHook(agent, hook.command, bash),
  ]
  return faults.filter((fault) => !!fault)
}

function covers(matcher: string, tool: string): boolean {
  try {
    return matcher === '*' || new RegExp(matcher).test(tool)
  } catch {
    return false
  }
}

function switchedOff(agent: AgentName, path: string, text: string): Message | undefined {
  const settings = parse(text) as { disableAllHooks?: unknown; hooksConfig?: { enabled?: unknown } }
  const toml = join(dirname(path), 'config.toml')
  const setting = {
    claude: () => settings.disableAllHooks === true && 'disableAllHooks',
    gemini: () => settings.hooksConfig?.enabled === false && 'hooksConfig.enabled',
    codex: () =>
      existsSync(toml) &&
      /^\s*(?:features\.)?hooks\s*=\s*false\b/m.test(readText(toml)) &&
      'features.hooks (config.toml)',
  }[agent]()
  return setting
    ? { en: `the setting ${setting} switches every hook off`, zh: `设置 ${setting} 关闭了所有钩子` }
    : undefined
}

function tryHook(agent: AgentName, hookCommand: string, bash: string | undefined): Message | undefined {
  const offending = send(agent, hookCommand, OFFENDING, bash)
  if (offending.status !== 0) return describeCrash(offending)
  if (!/"(?:permissionDecision|decision)":\s*"(?:deny|ask)"/.test(offending.stdout)) {
    return {
      en: 'it lets git push --force through; see gitkeel rules',
      zh: '它放行了 git push --force；请查看 gitkeel rules',
    }
  }
  const harmless = send(agent, hookCommand, HARMLESS, bash)
  if (harmless.status !== 0) return describeCrash(harmless)
  if (harmless.stdout.trim() === AGENTS[agent].noObjection) return undefined
  return { en: `it objects to ${HARMLESS}: ${harmless.stdout}`, zh: `它对 ${HARMLESS} 提出了异议：${harmless.stdout}` }
}

function send(agent: AgentName, hookCommand: string, command: string, bash: string | undefined): Trial {
  const cwd = projectRoot()
  const { event, shellTool } = AGENTS[agent]
  const input = { session_id: 'doctor', cwd, hook_event_name: event, tool_name: shellTool, tool_input: { command } }
  const env = { CLAUDE_PROJECT_DIR: cwd, GEMINI_PROJECT_DIR: cwd }
  return runTrial(hookCommand, { shell: (agent === 'claude' && bash) || true, cwd, env, input: JSON.stringify(input) })
}
