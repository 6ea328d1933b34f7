import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Agent } from './agent.ts'
import { commandEntry } from './shared/reply.ts'
import { layersOf } from './shared/gemini-settings.ts'
import { offBySetting, offWhen, untrustedFolder } from './shared/switches.ts'
import { bashOrWindowsShell, shellTool } from './shared/tools.ts'

const FAMILY = {
  folder: '.gemini',
  prefix: 'GEMINI_CLI',
  systemName: 'gemini-cli',
  macName: 'GeminiCli',
  asksForTrust: true,
  trustsUnlisted: false,
}

export const gemini: Agent = {
  title: 'Gemini CLI',
  tools: { run_shell_command: shellTool({ folderKey: 'dir_path' }) },
  shell: bashOrWindowsShell,
  // With no screen Gemini CLI waits for ever on `ask`, and with one, `ask` overrides the user's own deny policy.
  canAsk: () => 'no',
  hook: {
    kind: 'command',
    event: 'BeforeTool',
    layout: 'grouped',
    tolerates: ['comments'],
    entry: (command, seconds) => ({ name: 'gitkeel', ...commandEntry(command, seconds * 1000) }),
    reply: (outcome) =>
      outcome.decision === 'pass' ? { systemMessage: outcome.notice } : { decision: 'deny', reason: outcome.reason },
  },
  userFolder: ({ env }) => join(env.GEMINI_CLI_HOME || homedir(), '.gemini'),
  files: { user: 'settings.json', project: '.gemini/settings.json' },

  whyOff(installation) {
    const { env, scope, hook } = installation
    const { files, isTrusted } = layersOf(installation, FAMILY, trustFrom(env))
    const name = hook!.entry.name ?? hook!.command
    // The lists of all the files add up.
    const disabling = files.find((file) => [file.get('hooksConfig', 'disabled')].flat().includes(name))
    return [
      offWhen(files, 'hooksConfig.enabled', false),
      disabling && offBySetting('hooksConfig.disabled', disabling.path),
      scope === 'project' && !isTrusted && untrustedFolder('Gemini CLI'),
    ]
  },
}

function trustFrom({ GEMINI_RESTRICTED_MODE: restricted, GEMINI_CLI_TRUST_WORKSPACE: trust }: NodeJS.ProcessEnv) {
  if (restricted === 'true' || trust === 'false') return false
  return trust === 'true' || undefined
}
