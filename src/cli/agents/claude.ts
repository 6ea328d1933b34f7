import { homedir } from 'node:os'
import { join } from 'node:path'
import { findExecutable } from '../../repo/executable.ts'
import { namesIn } from '../../repo/files.ts'
import type { Agent, Installation, SettingsFile } from './agent.ts'
import { preToolUse } from './shared/reply.ts'
import { offBySetting, offByVariable, offWhen, decidingSetting } from './shared/switches.ts'
import { dialectOf, shellTool, worktreeAddition, worktreeRemoval } from './shared/tools.ts'
import { cursor } from './cursor.ts'

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
}

export const claude: Agent = {
  title: 'Claude Code',
  tools: {
    Bash: shellTool(),
    PowerShell: shellTool({ shell: 'pwsh' }),
    // It may watch a WebSocket instead of a command.
    Monitor: (input, cwd) => (input.command === undefined ? undefined : shellTool()(input, cwd)),
    // With `path`, it only moves into a worktree that exists.
    EnterWorktree: ({ name, path }) => (path ? undefined : worktreeAddition('.claude/worktrees', name)),
    ExitWorktree({ action, discard_changes }, cwd) {
      const discards = discard_changes === true
      return action === 'remove' ? worktreeRemoval(cwd, { files: discards, commits: discards }) : undefined
    },
  },
  guestTools: cursor.tools,

  shell(running, event) {
    const { env, platform } = running
    if (event.tool_name === 'Shell') return cursor.shell(running, event)
    if (platform === 'win32') return 'bash'
    const chosen = [env.CLAUDE_CODE_SHELL, env.SHELL].map(dialectOf).find((name) => name === 'bash' || name === 'zsh')
    return chosen ?? (findExecutable('zsh', env) ? 'zsh' : 'bash')
  },

  canAsk(event, { env }) {
    if (event.tool_name === 'Shell' || event.permission_mode === 'dontAsk') return 'no'
    if (env.CLAUDE_CODE_SESSION_ATTENDED === '0') return 'no'
    // Older releases do not say whether anyone attends, nor does Copilot CLI, which runs a project's hooks too.
    return env.CLAUDE_CODE_SESSION_ATTENDED === '1' && !event.agent_id ? 'yes' : 'maybe'
  },

  hook: { ...preToolUse, tolerates: ['byte-order mark'], projectFolder: '"$CLAUDE_PROJECT_DIR"', usesGitBash: true },
  userFolder: ({ env }) => env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
  files: { user: 'settings.json', project: '.claude/settings.json' },

  whyOff(installation) {
    const { env, read, userFolder, project } = installation
    const user = read(join(userFolder, 'settings.json'))
    const shared = read(join(project, '.claude/settings.json'))
    const local = read(join(project, '.claude/settings.local.json'))
    const managed = managedSettings(installation)
    const locked = decidingSetting(managed, 'strictPluginOnlyCustomization')
    return [
      // What the user has switched off, their local file can switch back on, but a project's shared one cannot.
      offWhen([shared, local, ...managed], 'disableAllHooks', true) ||
        offWhen([user, local, ...managed], 'disableAllHooks', true),
      offWhen(managed, 'allowManagedHooksOnly', true),
      [locked.value].flat().some((part) => part === true || part === 'hooks') &&
        offBySetting('strictPluginOnlyCustomization', locked.path!),
      offByVariable(env, 'CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'),
    ]
  },
}

function managedSettings({ platform, read }: Installation): SettingsFile[] {
  const folder = MANAGED_FOLDERS[platform] ?? '/etc/claude-code'
  const additions = namesIn(join(folder, 'managed-settings.d')).filter((name) => name.endsWith('.json'))
  const names = ['managed-settings.json', ...additions.sort().map((name) => `managed-settings.d/${name}`)]
  return names.map((name) => read(join(folder, name)))
}
