import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const SYSTEM_FOLDERS = ['/usr/bin', '/usr/lib/git-core', '/usr/share/bash-completion/completions']

const SHELL_HEADER = /^#!.*\b(?:ba)?sh\b|-\*- shell-script -\*-/
const MAX_SCRIPT_BYTES = 400_000

/** The shell scripts that lie directly in `folders`, known by their name or first line. */
export function shellScriptsIn(folders: readonly string[]): { path: string; text: string }[] {
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile()))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => statSync(path).size < MAX_SCRIPT_BYTES)
    .map((path) => ({ path, bytes: readFileSync(path) }))
    .filter(({ path, bytes }) => /\.(?:ba)?sh$/.test(path) || SHELL_HEADER.test(bytes.toString('utf8', 0, 100)))
    .map(({ path, bytes }) => ({ path, text: bytes.toString() }))
}
