import { existsSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { missing } from './failure.ts'

/**
 * Finds gh in the absolute folders of PATH. Left to the system, the search would take in the working directory
 * (always, on Windows), and a `gh` among the checkout's files would be given the token.
 */
export function findExecutable(path: string, env: NodeJS.ProcessEnv): string {
  if (isAbsolute(path)) return path
  const file = process.platform === 'win32' ? path.replace(/(\.exe)?$/i, '.exe') : path
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder))
  const found = folders.map((folder) => join(folder, file)).find((candidate) => existsSync(candidate))
  if (!found) throw missing(path, 'not on PATH')
  return found
}
