import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The top of the repository around the working directory, or that directory when there is none. */
export function projectRoot(): string {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder
    if (folder === dirname(folder)) return process.cwd()
  }
}
