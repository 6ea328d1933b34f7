import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'

type Hive = 'HKLM' | 'HKCU'

/** All that the search for Git Bash may know about a computer. */
export interface Machine {
  readonly env: Readonly<Record<string, string | undefined>>
  isFile(path: string): boolean
  /** What `reg query` prints about Git's `InstallPath`, or nothing when there is no such key. */
  queryRegistry(hive: Hive): string
}

const REGISTRY_TIMEOUT_MS = 3000

/** Windows ignores case in the names of variables, but a copy of `process.env` does not. */
export function variable(env: Machine['env'], name: string): string | undefined {
  return Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1] || undefined
}

export const systemRoot = (env: Machine['env']): string => variable(env, 'SystemRoot') ?? 'C:\\Windows'

/** Windows looks for a bare name in the current directory first, where a repository could plant a program. */
export const systemProgram = (name: string): string => join(systemRoot(process.env), 'System32', name)

export const thisMachine: Machine = {
  env: process.env,

  isFile(path) {
    try {
      return statSync(path).isFile()
    } catch {
      return false
    }
  },

  queryRegistry(hive) {
    try {
      return execFileSync(
        systemProgram('reg.exe'),
        ['query', `${hive}\\SOFTWARE\\GitForWindows`, '/v', 'InstallPath'],
        {
          encoding: 'utf8',
          stdio: ['ignore', 'pipe', 'ignore'],
          timeout: REGISTRY_TIMEOUT_MS,
          windowsHide: true,
        },
      )
    } catch {
      return ''
    }
  },
}
