import { baseName } from '../../analysis/path.ts'
import type { Call } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { folderOf, isWithin, parentsOf } from '../paths.ts'
import type { Place } from '../state-before.ts'
import { isDisposable, isOutputFolder, isToolFolder } from './disposable.ts'
import { entriesOf } from './folders.ts'
import { type Loss, lossOf } from './loss.ts'
import { describeStash } from './stash.ts'
import { pathIn, pathsOf } from './state.ts'
import { takenFrom } from './taken.ts'
import { currentRef, NOWHERE, survivorsOf, tipOfRef } from './tips.ts'
import { workBefore } from './transitions.ts'

/** Whether the file at an absolute path is deleted. */
export type Takes = (path: string) => boolean

/** How far below a folder that is in no repository the search for repositories goes. */
const MAX_SEARCH_DEPTH = 3

/** Stands for every file of a repository's history, when a `find` is asked whether it would take one. */
const SOME_OBJECT = 'objects/00/00000000000000000000000000000000000000'

/** The work that is lost when those files under an absolute path go that `takes` selects. Links are resolved. */
export function lostUnder(path: string, takes: Takes, call: Call, git: GitContext, depth = 0): Loss[] {
  const workspace = git.workspace!
  const isFolder = workspace.kindOf(path) === 'directory'
  const repository = workspace.repositoryAt({ directory: isFolder ? path : folderOf(path) })
  if (!repository) {
    const names = isFolder && depth < MAX_SEARCH_DEPTH ? entriesOf(`${path}/`, workspace) : []
    return names
      .filter((name) => name.endsWith('/') && !isOutputFolder(name.slice(0, -1)))
      .flatMap((name) => lostUnder(`${path}/${name.slice(0, -1)}`, takes, call, git, depth + 1))
  }
  const { root, gitDir } = repository
  if (root === gitDir) {
    // The script's earlier pushes were made from the work tree.
    const owner = baseName(root) === '.git' ? workspace.repositoryAt({ directory: folderOf(root) }) : undefined
    const isVital = [`${root}/objects/pack`, `${root}/refs/heads`].some((part) => isWithin(part, path))
    return isVital && takes(`${root}/${SOME_OBJECT}`) ? unpushedIn(call, { repository: owner ?? repository, git }) : []
  }

  if (path === root && gitDir === `${root}/.git` && isScratch(root, git)) return []
  const prefix = path === root ? '' : path.slice(root.length + 1) + (isFolder ? '/' : '')
  if (prefix.split('/').slice(0, -1).some(isToolFolder)) return []
  const place = { repository, git }
  const takesHistory = isWithin(gitDir, path) && takes(`${gitDir}/${SOME_OBJECT}`)
  const isInside = (file: string) => (isFolder ? file.startsWith(prefix) : file === prefix)
  const around = new Set(parentsOf(prefix))
  const reaches = (folder: string) => isInside(folder) || around.has(folder)
  const scope = { takes: (file: string) => isInside(file) && takes(`${root}/${file}`), reaches, index: takesHistory }
  const { edited, untracked, ignored, nested } = takenFrom(scope, call, place)
  const inner = [
    ...nested.filter(isInside).map((folder) => `${root}/${folder.slice(0, -1)}`),
    ...repository.submodules().filter((submodule) => isWithin(submodule, path)),
  ]
  const shown = (files: readonly string[]) => files.map((file) => `${root}/${file}`)
  return [
    ...lossOf('deleted', shown([...edited, ...untracked, ...ignored])),
    ...(takesHistory
      ? unpushedIn(call, place)
      : path === root && takes(`${root}/.git`)
        ? leftInWorktree(call, place)
        : []),
    ...inner.filter((folder) => folder !== path).flatMap((folder) => lostUnder(folder, takes, call, git)),
  ]
}

/** Whether a repository lies in the project's own folder for temporary files, as the fixtures of its tests do. */
function isScratch(root: string, { workspace, start }: GitContext): boolean {
  const project = workspace!.repositoryAt({ directory: start })
  const path = project && pathIn(project, root)
  return path !== undefined && /(^|\/)\.?te?mp\//.test(path) && isDisposable(`${path}/`, false, project!)
}

/** The commits and stashes of a repository that no remote has. */
function unpushedIn(call: Call, place: Place): Loss[] {
  const { repository } = place
  const work = workBefore(call, place)
  const refs = [
    ...new Set([...repository.refsUnder('refs/heads'), ...work.refs.keys(), currentRef(call, place) ?? 'HEAD']),
  ]
  const local = refs.filter((ref) => !ref.startsWith('refs/remotes/'))
  const after = new Map([...work.refs, ...[...local, 'refs/tags/*'].map((ref) => [ref, NOWHERE] as const)])
  const survivors = survivorsOf(after)
  const tips = local.map((ref) => tipOfRef(ref, work))
  const pushed = new Set([...after.values()].flatMap(({ commits }) => commits))
  const committed = tips.flatMap(({ commits }) => commits.filter((commit) => !pushed.has(commit))).flat()
  const revisions = [...new Set(tips.flatMap((tip) => tip.revisions))]
  const doubtful = revisions.length > 2 && work.refs.size === 0 ? repository.unreached(revisions, survivors) : revisions
  const stashes = work.stashes().map(describeStash)
  const first = doubtful.find((revision) => repository.commitsOnlyIn(revision, survivors).length > 0)
  return [
    ...(first
      ? [{ kind: 'history', path: repository.root, commits: repository.commitsOnlyIn(first, survivors) } as const]
      : []),
    ...lossOf(
      'deleted',
      pathsOf(committed).map((file) => `${repository.root}/${file}`),
    ),
    ...(stashes.length > 0 ? [{ kind: 'stashes', stashes } as const] : []),
  ]
}

/** A linked worktree leaves its branch behind, but a detached head has none. */
function leftInWorktree(call: Call, place: Place): Loss[] {
  if (currentRef(call, place) !== 'HEAD') return []
  const commits = place.repository.commitsOnlyIn('HEAD', survivorsOf(workBefore(call, place).refs))
  return commits.length > 0 ? [{ kind: 'history', path: place.repository.root, commits }] : []
}
