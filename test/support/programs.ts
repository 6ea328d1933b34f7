// Programs that npm does not install. A test that needs a missing one is skipped, except in CI, where it fails.
import { spawnSync } from 'node:child_process'

export const lacks = (program: string, args: string[], env = process.env) =>
  !process.env.CI && spawnSync(program, args, { env }).status !== 0

export const lacksZsh = lacks('zsh', ['--version'])
export const lacksSandbox = lacks('bwrap', ['--unshare-all', '--dev-bind', '/', '/', 'true'])
