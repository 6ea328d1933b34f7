import { statOf } from './files.ts'

const { delimiter, isAbsolute, join } = process.getBuiltinModule('node:path')

/**
 * Finds a program in the absolute folders of PATH. Left to the system, the search would take in the working directory
 * (always, on Windows), and run a `git` or `gh` that lies among a checkout's files.
 */
export function findExecutable(name: string, env: NodeJS.ProcessEnv): string | undefined {
  if (isAbsolute(name)) return name
  const file = process.platform === 'win32' ? name.replace(/(\.exe)?$/i, '.exe') : name
  // Windows calls it `Path`, and only `process.env` itself, not a copy, ignores the case of a name.
  const folders = (env.PATH ?? env[Object.keys(env).find((key) => /^path$/i.test(key)) ?? 'PATH'] ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
  return folders.map((folder) => join(folder, file)).find((candidate) => statOf(candidate)?.isFile())
}
