import { realpath, stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { pathInside } from '../repo/system.ts'
import type { Caller } from './call.ts'
import { GitHubError } from './error.ts'

/** The real path of `cwd`, which must be a directory inside the caller's own once every symlink is followed. */
export async function directoryWithin({ workspace, directory }: Caller, cwd = '.'): Promise<string> {
  const written = resolve(directory, cwd)
  const real = await realpath(written).catch(() => undefined)
  // The host may have moved the session out of its workspace, as into a worktree.
  const roots = await Promise.all([workspace, directory].map((root) => (real ? realpath(root) : root)))
  if (roots.every((root) => pathInside(root, real ?? written) === undefined)) {
    throw new GitHubError('CWD_ESCAPE', {
      en: `cwd "${cwd}" leads outside the workspace. Use a directory inside ${workspace}.`,
      zh: `cwd“${cwd}”位于工作区之外。请使用 ${workspace} 之内的目录。`,
    })
  }
  if (real && (await stat(real)).isDirectory()) return real
  throw new GitHubError('INVALID_INPUT', {
    en: `cwd "${cwd}" is not an existing directory.`,
    zh: `cwd“${cwd}”不是已存在的目录。`,
  })
}
