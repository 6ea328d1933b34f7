import type { Workspace } from '../workspace.ts'
import { isToolFolder } from './disposable.ts'

/** Whether a folder, whose path ends in `/`, is a work tree or a git directory. */
export const isCheckout = (folder: string, workspace: Workspace): boolean =>
  workspace.exists(`${folder}.git`) || (workspace.exists(`${folder}HEAD`) && workspace.exists(`${folder}objects`))

/** The names in a folder, with a `/` after those of folders. A link holds no work, and neither does a tool's folder. */
export function entriesOf(folder: string, workspace: Workspace): string[] {
  return workspace.namesIn(folder).flatMap((name) => {
    const kind = workspace.kindOf(folder + name)
    return kind === 'file' ? name : kind === 'directory' && !isToolFolder(name) ? `${name}/` : []
  })
}
