import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../text/failure.ts'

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

  isFile: (path) => attempt(() => statSync(path).isFile()) ?? false,
  queryRegistry(hive) {
    const query = ['query', `${hive}\\SOFTWARE\\GitForWindows`, '/v', 'InstallPath']
    const options = { encoding: 'utf8', stdio: 'pipe', timeout: REGISTRY_TIMEOUT_MS, windowsHide: true } as const
    return attempt(() => execFileSync(systemProgram('reg.exe'), query, options)) ?? ''
  },
}
