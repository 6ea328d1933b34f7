import { baseName } from '../../../analysis/path.ts'
import type { GitContext } from '../../git-context.ts'
import { isWithin } from '../../paths.ts'
import { isOutputFolder, isToolFolder } from '../disposable.ts'

/** Where people keep their own files, their keys and their settings. */
const IN_HOME =
  /^(Desktop|Documents|Downloads|Library|Movies|Music|Pictures|Videos|AppData|OneDrive|\.(aws|claude|codex|config|dsh|gnupg|kube|local|local\/share|ssh))$/

const OF_SYSTEM =
  /^(\/|[A-Z]:\/?|[A-Z]:\/(Windows|Users|Program Files)|(\/private)?\/(Applications|Library|System|Users|bin|boot|etc|home|lib|lib64|opt|root|sbin|srv|usr|usr\/(bin|lib|local|share)|var|var\/lib))$/

/** The work tree that the command starts in, or else the folder. */
const projectOf = ({ workspace, start }: GitContext): string =>
  workspace!.repositoryAt({ directory: start })?.root ?? workspace!.realPath(start)

/** Whether to lose a folder is a disaster whatever git knows of it. The path is absolute, with links resolved. */
export function isVital(path: string, git: GitContext): boolean {
  const { workspace } = git
  const home = git.home && (workspace?.realPath(git.home) ?? git.home)
  if (OF_SYSTEM.test(path) || (home !== undefined && isWithin(home, path))) return true
  if (!workspace) return false
  if (home !== undefined && isWithin(path, home) && IN_HOME.test(path.slice(home.length + 1)))
    return workspace.exists(path)
  const project = projectOf(git)
  if (!isWithin(project, path)) return false
  if (path !== project) return true
  // A repository is judged by what it holds.
  const name = baseName(path)
  return (
    !workspace.repositoryAt({ directory: path }) &&
    !isToolFolder(name) &&
    !isOutputFolder(name) &&
    workspace.namesIn(path).length > 0
  )
}

/** Whether a path is in a folder for temporary files or caches, apart from the project and the home folder. */
export function isTemporary(path: string, git: GitContext): boolean {
  const workspace = git.workspace!
  const project = projectOf(git)
  if (isWithin(path, project)) return false
  const [root] = workspace
    .temporaryFolders()
    .filter((folder) => isWithin(path, folder))
    .sort((a, b) => b.length - a.length)
  // A project that is itself in a temporary folder has its worktrees and remotes beside it.
  const own = root === undefined ? undefined : /^(\/[^/]*)?/.exec(path.slice(root.length))?.[0]
  if (own !== undefined && !isWithin(project, root + own)) return true
  return path.split('/').some((name, depth) => isToolFolder(name) && project.split('/')[depth] !== name)
}
