// Programs that npm does not install. A test that needs a missing one is skipped, except in CI, where it fails.
import { spawnSync } from 'node:child_process'

const lacks = (program: string, ...args: string[]) => !process.env.CI && spawnSync(program, args).status !== 0

export const lacksZsh = lacks('zsh', '--version')
export const lacksSandbox = lacks('bwrap', '--unshare-all', '--dev-bind', '/', '/', 'true')
