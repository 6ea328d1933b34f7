import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { onWindows, realBash } from '../../git-bash/support.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { useHost } from '../support.ts'

/** What Windows and Git have, played by this system's own programs. */
const STAND_INS = {
  'Git/usr/bin/ps.exe': `ps -A -o pid= -o ppid= -o pgid= -o stat= | awk '$4 !~ /Z/ { print $1, $2, $3, $1, "?" }'`,
  'Windows/System32/taskkill.exe': 'for word; do case $word in /*) ;; *) kill -9 "$word" ;; esac; done',
}

/** The variables and row patches that make this system's host into that of Windows. On Windows there are none. */
export function asWindows() {
  if (onWindows) return { env: {}, patches: [] }
  const drive = temporaryDirectory()
  for (const [name, script] of Object.entries(STAND_INS)) {
    mkdirSync(dirname(join(drive, name)), { recursive: true })
    writeFileSync(join(drive, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  }
  mkdirSync(join(drive, 'Git/bin'))
  symlinkSync(realBash, join(drive, 'Git/bin/bash.exe'))
  return {
    env: { GIT_BASH: join(drive, 'Git/bin/bash.exe'), SystemRoot: join(drive, 'Windows') },
    patches: [
      { id: 'bash-sandbox', disabled: true },
      { id: 'tool-bash', disabled: true },
      // In PowerShell's place, `echo` prints the call that it gets, which ends with the command.
      { id: 'pwsh-sandbox', disabled: false, config: { pwshPath: '/bin/echo' } },
      { id: 'tool-pwsh', disabled: false },
      { id: 'gitkeel-shell', disabled: false, config: { platform: 'win32' } },
    ],
  }
}

export async function useWindowsHost({
  gitBash = {},
  preset = 'danger-full-access',
  env = {},
  patches = [],
  locale = 'en',
  presets = false,
} = {}) {
  const windows = asWindows()
  for (const [name, value] of Object.entries({ ...windows.env, ...env })) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  const host = await useHost({ settings: { gitBash }, locale, presets, patches: [...windows.patches, ...patches] })
  host.permit(preset)
  return host
}

export const pwsh = (command) => ({ tool: 'pwsh', args: { command, description: 'Scripted command' } })

/** The shell tools that the model was last offered. */
export const shellsOffered = ({ model }) =>
  model.requests
    .at(-1)
    .tools.map((tool) => tool.function.name)
    .filter((name) => name === 'bash' || name === 'pwsh')

/** A socket that a process holds open: it tells of that process's start and death on any system, with no polling. */
export async function useLifeline() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  const started = once(server, 'connection').then(([socket]) => socket.resume().on('error', () => {}))
  const ended = started.then((socket) => new Promise((resolve) => socket.on('close', () => resolve('ended'))))
  onTestFinished(() => {
    server.close()
    void started.then((socket) => socket.destroy())
  })
  // With job control on, the child leads a group of its own, where the host's kill does not reach it.
  const command = `set -m; cat </dev/tcp/127.0.0.1/${port} >/dev/null 2>&1 & wait`
  return { port, command, started, ended }
}
