import { homedir, userInfo } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fullDigest } from '../../repo/digest.ts'
import { commonDirectory, discover } from '../../repo/discover.ts'
import { followLinks } from '../../repo/files.ts'
import { withSlashes } from '../../repo/system.ts'
import { attempt } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { Agent, Installation, InstalledHook, SettingsFile } from './agent.ts'
import { preToolUse } from './shared/reply.ts'
import { offBySetting, offWhen, untrustedFolder } from './shared/switches.ts'
import { dialectOf, shellTool, systemShell } from './shared/tools.ts'

const UNTRUSTED_HOOK: Message = {
  en: 'Codex skips a new or changed hook until you trust it: run /hooks in Codex',
  zh: 'Codex 会跳过尚未信任的新钩子或已改动的钩子：请在 Codex 中运行 /hooks 并信任它',
}

export const codex: Agent = {
  title: 'Codex',
  tools: { Bash: shellTool() },
  shell: (running) => (running.platform === 'win32' ? undefined : dialectOf(loginShell())) ?? systemShell(running),
  // Codex counts `ask` as a failed hook, and runs the command.
  canAsk: () => 'no',
  hook: { ...preToolUse, tolerates: [], usesLoginShell: true },
  userFolder: ({ env }) => env.CODEX_HOME || join(homedir(), '.codex'),
  files: { user: 'hooks.json', project: '.codex/hooks.json' },

  whyOff(installation) {
    const { platform, read, scope, userFolder, project } = installation
    const systemFolder = platform === 'win32' ? 'C:/ProgramData/OpenAI/Codex' : '/etc/codex'
    const system = (name: string) => read(join(systemFolder, `${name}.toml`))
    const user = read(join(userFolder, 'config.toml'))
    const main = mainCheckoutOf(project)
    const trust = [project, main].map((folder) => user.get('projects', resolve(folder), 'trust_level')).find(Boolean)
    const own = trust === 'trusted' ? [read(join(project, '.codex/config.toml'))] : []
    const files = [system('config'), user, ...own, system('managed_config'), system('requirements')]
    return [
      offWhen(files, 'features.hooks', false),
      offWhen(files, 'features.codex_hooks', false),
      offWhen([system('requirements')], 'allow_managed_hooks_only', true),
      scope === 'project' && trust !== 'trusted' && untrustedFolder('Codex'),
      // In a linked worktree, Codex takes the project's hooks from the main checkout.
      whyUntrusted(installation, scope === 'project' ? resolve(main, '.codex/hooks.json') : installation.path, user),
    ]
  },
}

/** Codex asks the system, and ignores `$SHELL`. In a container the user may have no entry there. */
const loginShell = () => attempt(() => userInfo().shell)

function mainCheckoutOf(project: string): string {
  const repository = discover({ directory: withSlashes(project) })
  const common = repository && commonDirectory(repository)
  return common?.endsWith('/.git') ? dirname(common) : project
}

/** Codex records the user's choice under the hook's place in its file. */
function whyUntrusted({ hook }: Installation, file: string, user: SettingsFile): Message | false {
  const spellings = [file, resolve(followLinks(dirname(file)), 'hooks.json')]
  const keys = spellings.map((path) => [path, 'pre_tool_use', ...hook!.position].join(':'))
  const has = (field: string, value: unknown) => keys.some((key) => user.get('hooks', 'state', key, field) === value)
  if (has('enabled', false)) return offBySetting('hooks.state', user.path)
  return !has('trusted_hash', trustHashOf(hook!)) && UNTRUSTED_HOOK
}

/** Codex hashes the hook as JSON, with its defaults filled in and its keys sorted. */
function trustHashOf({ command, matcher, entry: { statusMessage, timeout = 600 } }: InstalledHook): string {
  const hooks = [{ async: false, command, statusMessage, timeout, type: 'command' }]
  return `sha256:${fullDigest({ event_name: 'pre_tool_use', hooks, matcher })}`
}
