import { realpath, stat } from 'node:fs/promises'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import type { Caller } from './call.ts'
import { GitHubError } from './error.ts'

/** The real path of `cwd`, which must be a directory inside the workspace once every symlink is followed. */
export async function directoryWithin({ workspace, directory }: Caller, cwd = '.'): Promise<string> {
  const written = resolve(directory, cwd)
  const real = await realpath(written).catch(() => undefined)
  const inside = real ? contains(await realpath(workspace), real) : contains(workspace, written)
  if (!inside) {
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

function contains(parent: string, path: string): boolean {
  const route = relative(parent, path)
  return route.split(sep)[0] !== '..' && !isAbsolute(route)
}
