import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { discover } from '../../repo/discover.ts'
import { withSlashes } from '../../repo/system.ts'
import type { Agent, ToolReader } from './agent.ts'
import { layersOf } from './shared/gemini-settings.ts'
import { preToolUse } from './shared/reply.ts'
import { offByVariable, offWhen, untrustedFolder } from './shared/switches.ts'
import { shellTool, worktreeAddition, worktreeRemoval } from './shared/tools.ts'

const WORKTREES = '.qwen/worktrees'

const FAMILY = {
  folder: '.qwen',
  prefix: 'QWEN_CODE',
  systemName: 'qwen-code',
  macName: 'QwenCode',
  asksForTrust: false,
  trustsUnlisted: true,
}

/** The session stays where it began, so the worktree is known by its name. */
const exitWorktree: ToolReader = ({ name, action, discard_changes }, cwd) => {
  if (action !== 'remove') return undefined
  const root = discover({ directory: withSlashes(cwd) })?.root ?? cwd
  // Qwen Code itself refuses to drop commits that no other branch has.
  return worktreeRemoval(join(root, WORKTREES, String(name)), { files: discard_changes === true, commits: false })
}

export const qwen: Agent = {
  title: 'Qwen Code',
  tools: {
    run_shell_command: shellTool({ folderKey: 'directory' }),
    monitor: shellTool({ folderKey: 'directory' }),
    enter_worktree: ({ name }) => worktreeAddition(WORKTREES, name),
    exit_worktree: exitWorktree,
  },
  // Outside Git Bash, Windows has it use cmd or PowerShell. Like cmd, PowerShell keeps a path's backslashes.
  shell: ({ env, platform }) => (platform === 'win32' && !/^(MINGW|MSYS)/.test(env.MSYSTEM ?? '') ? 'pwsh' : 'bash'),
  // Nothing tells a hook whether the session has a screen.
  canAsk: () => 'maybe',
  hook: { ...preToolUse, tolerates: ['comments', 'byte-order mark'], projectFolder: '"$QWEN_PROJECT_DIR"' },
  userFolder: ({ env }) => resolve((env.QWEN_HOME || '~/.qwen').replace(/^~/, homedir)),
  files: { user: 'settings.json', project: '.qwen/settings.json' },

  whyOff(installation) {
    const { files, isTrusted } = layersOf(installation, FAMILY)
    return [
      offWhen(files, 'disableAllHooks', true),
      offByVariable(installation.env, 'QWEN_CODE_SAFE_MODE', 'QWEN_CODE_SIMPLE'),
      installation.scope === 'project' && !isTrusted && untrustedFolder('Qwen Code'),
    ]
  },
}
