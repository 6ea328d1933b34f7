import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Message } from '../../text/message.ts'
import type { AgentName } from '../agents.ts'
import { removeCache } from '../code-cache.ts'
import { withHook, withoutHook } from './agent-settings.ts'
import { COMMIT_WHERE_ADOPTED, launcherOf, ONLY_ON_THIS_MACHINE, projectCopyOf } from './launcher.ts'
import { projectRoot } from './project.ts'
import type { Scope, Site } from './site.ts'

interface Layout {
  readonly file: string
  /** Where the agent keeps the user's settings, when the environment moves them. */
  readonly movedFolder: (env: NodeJS.ProcessEnv) => string | undefined
  /** What a hook's command writes for the project's root. */
  readonly root: string
  readonly note?: Message
}

const LAYOUTS: Readonly<Record<AgentName, Layout>> = {
  claude: { file: 'settings.json', movedFolder: (env) => env.CLAUDE_CONFIG_DIR, root: '"$CLAUDE_PROJECT_DIR"' },
  codex: {
    file: 'hooks.json',
    movedFolder: (env) => env.CODEX_HOME,
    root: '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"',
    note: {
      en: 'Codex skips a new hook until you trust it: run /hooks in Codex.',
      zh: 'Codex 会跳过尚未信任的新钩子：请在 Codex 中运行 /hooks 并信任它。',
    },
  },
  gemini: {
    file: 'settings.json',
    movedFolder: (env) => env.GEMINI_CLI_HOME && join(env.GEMINI_CLI_HOME, '.gemini'),
    // Gemini CLI puts the path, already quoted, in place of this very text. The braces leave it to the shell.
    root: '"${GEMINI_PROJECT_DIR}"',
  },
}

export function agentSite(agent: AgentName, scope: Scope): Site {
  const { file, movedFolder, root, note } = LAYOUTS[agent]
  const own = scope === 'project'
  const folder = own ? join(projectRoot(), `.${agent}`) : movedFolder(process.env) || join(homedir(), `.${agent}`)

  // On Windows only Claude Code is sure to give the command to a POSIX shell.
  const hasPosixShell = process.platform !== 'win32' || agent === 'claude'
  const copy = own && hasPosixShell ? projectCopyOf('hook', projectRoot()) : undefined
  const command = () => `${copy ? `node ${root}/${copy}` : launcherOf('hook')} ${agent}${own ? '' : ' --user'}`

  return {
    target: agent,
    scope,
    path: join(folder, file),
    withHook: (text) => withHook(text, agent, command()),
    withoutHook: (text) => withoutHook(text, agent),
    register: (installed) => (installed ? undefined : removeCache()),
    notes: [...(note ? [note] : []), ...(copy ? [] : [own ? ONLY_ON_THIS_MACHINE : COMMIT_WHERE_ADOPTED])],
  }
}
