import { expect, test } from 'vitest'
import { AGENTS } from '../../src/cli/agents/index.ts'

test.for([
  ['claude', 'linux', { SHELL: '/usr/bin/zsh' }, 'zsh'],
  ['claude', 'darwin', { SHELL: '/bin/zsh', CLAUDE_CODE_SHELL: '/bin/bash' }, 'bash'],
  ['claude', 'linux', { SHELL: '/usr/bin/fish' }, 'bash'],
  ['claude', 'win32', {}, 'bash'],
  ['codex', 'win32', {}, 'powershell'],
  ['gemini', 'darwin', { SHELL: '/bin/zsh' }, 'bash'],
  ['gemini', 'win32', {}, 'powershell'],
  ['qwen', 'win32', { MSYSTEM: 'MINGW64' }, 'bash'],
  ['opencode', 'linux', { SHELL: '/usr/bin/zsh' }, 'zsh'],
  ['opencode', 'darwin', { SHELL: '/usr/local/bin/fish' }, 'zsh'],
  ['pi', 'darwin', { SHELL: '/bin/zsh', PI_CODING_AGENT_DIR: '/nowhere' }, 'bash'],
])('%s on %s with %j runs its commands in %s', ([agent, platform, env, shell]) => {
  expect(AGENTS[agent].shell({ platform, env: { PATH: '', ...env } }, { cwd: '/' })).toBe(shell)
})
