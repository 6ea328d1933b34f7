import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from './agent.ts'
import { preToolUse } from './shared/reply.ts'
import { holds, offWhen, untrustedFolder } from './shared/switches.ts'
import { bashOrWindowsShell, shellTool } from './shared/tools.ts'

const PROJECT_SETTINGS = ['.claude', '.github/copilot'].flatMap((folder) => [
  `${folder}/settings.json`,
  `${folder}/settings.local.json`,
])

export const copilot: Agent = {
  title: 'Copilot CLI',
  tools: { Bash: shellTool() },
  shell: bashOrWindowsShell,
  // Nothing tells a hook whether the session has a screen.
  canAsk: () => 'maybe',
  // When the event is spelt PreToolUse, with a capital P, it comes in Claude Code's format and with its names for tools.
  hook: { ...preToolUse, layout: 'flat', tolerates: [], dropsStandardError: true },
  userFolder: ({ env }) => env.COPILOT_HOME || join(homedir(), '.copilot'),
  files: { user: 'hooks/gitkeel.json', project: '.github/hooks/gitkeel.json' },

  whyOff({ env, read, scope, path, userFolder, project }) {
    const user = ['settings.json', 'config.json'].map((name) => read(join(userFolder, name)))
    const trusted = user.flatMap((file) => file.get('trustedFolders') ?? [])
    const isTrusted = env.COPILOT_ALLOW_ALL === 'true' || trusted.some((folder) => holds(String(folder), project))
    const own = isTrusted ? PROJECT_SETTINGS.map((name) => read(join(project, name))) : []
    return [
      offWhen([...user, ...own], 'disableAllHooks', true),
      offWhen([read(path)], 'disableAllHooks', true),
      scope === 'project' && !isTrusted && untrustedFolder('Copilot CLI'),
    ]
  },
}
