// What no snapshot covers, so that only a question can save it: ignored files, and those outside any repository.
import { baseName } from '../../../analysis/path.ts'
import { isSecretFile } from '../../../secrets/files.ts'
import type { GitContext } from '../../git-context.ts'
import { folderOf, isWithin } from '../../paths.ts'
import { isOutputFolder, isToolFile, isToolFolder } from '../disposable.ts'
import { entriesOf, isCheckout } from '../folders.ts'

const DATABASE = /\.(db|sqlite3?|duckdb)$/
const THROWAWAY = /(^|[._-])(tests?|te?mp|cache|thumbs|e2e)([._-]|\d|$)/i

const PERSONAL = /^(Desktop|Documents|Movies|Music|Pictures|Videos|OneDrive)(\/|$)/

/** A question needs no more. */
const MAX_FILES = 20

/** Whether a file of this name holds credentials or a database. */
export const isPrecious = (path: string): boolean =>
  (isSecretFile(path) || DATABASE.test(path)) && !THROWAWAY.test(baseName(path))

/** Whether the file at an absolute path is precious, and is ignored or in no repository. */
export function isIrreplaceable(path: string, { workspace }: GitContext): boolean {
  if (!isPrecious(path)) return false
  const repository = workspace!.repositoryAt({ directory: folderOf(path) })
  return !repository || repository.ignored().some((each) => isWithin(path, `${repository.root}/${each}`))
}

/**
 * Some of the user's own files at an absolute path that is in no repository: those of a project without git, of a
 * folder such as Documents, or a key. Any other file there was more likely left by a program.
 */
export function ownFilesAt(path: string, takes: (path: string) => boolean, git: GitContext): string[] {
  const workspace = git.workspace!
  const [home, start] = [workspace.realPath(git.home ?? '/'), workspace.realPath(git.start)]
  if (!git.home || !isWithin(path, home) || workspace.repositoryAt({ directory: folderOf(path) })) return []
  const relative = path.slice(home.length + 1)
  if (workspace.kindOf(path) === 'file' && relative.startsWith('.'))
    return isPrecious(path) && takes(path) ? [path] : []
  const isProject = start !== home && isWithin(start, home) && isWithin(path, start)
  if (!(isProject || PERSONAL.test(relative))) return []

  const files: string[] = []
  function search(entry: string): void {
    if (files.length >= MAX_FILES) return
    if (!entry.endsWith('/')) {
      if (!isToolFile(baseName(entry)) && takes(entry)) files.push(entry)
    } else if (!isOutputFolder(baseName(entry)) && !isCheckout(entry, workspace)) {
      for (const name of entriesOf(entry, workspace)) search(entry + name)
    }
  }
  const kind = workspace.kindOf(path)
  if (kind === 'file' || (kind === 'directory' && !isToolFolder(baseName(path))))
    search(kind === 'file' ? path : `${path}/`)
  return files
}
