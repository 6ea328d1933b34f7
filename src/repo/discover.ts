import { normalizePath } from '../analysis/path.ts'
import type { Location } from '../git/workspace.ts'
import { existingPart, followLinks, namesIn, parentOf, readText, realPath, statOf } from './files.ts'

/** Where a repository keeps what. */
export interface Layout {
  /** The top of the work tree, or the repository itself when it is bare. */
  readonly root: string
  readonly gitDir: string
  /** The variables that lead git to it, when the command named it outright. */
  readonly env?: Readonly<Record<string, string>>
}

/** Finds a repository as git would, but without starting it: every commit needs this much. */
export function discover({ directory, gitDir, workTree }: Location): Layout | undefined {
  if (gitDir === undefined && workTree === undefined) return search(directory)
  const found = gitDir === undefined ? search(directory)?.gitDir : follow(gitDir)
  if (found === undefined) return undefined
  const root = realPath(workTree ?? directory)
  return { root, gitDir: found, env: { GIT_DIR: found, GIT_WORK_TREE: root } }
}

/** Where the settings, refs and hooks lie that a linked worktree shares with the main one. */
export function commonDirectory({ gitDir }: Layout): string {
  return normalizePath(readText(`${gitDir}/commondir`)?.trim() ?? '.', gitDir)
}

/** The folders of the linked worktrees. */
export function linkedWorktrees(layout: Layout): string[] {
  const folder = `${commonDirectory(layout)}/worktrees`
  return namesIn(folder).flatMap((name) => {
    const link = readText(`${folder}/${name}/gitdir`)?.trim()
    return link ? realPath(parentOf(normalizePath(link, `${folder}/${name}`))) : []
  })
}

function search(directory: string): Layout | undefined {
  for (let root = followLinks(existingPart(directory)); ; root = parentOf(root)) {
    const gitDir = follow(normalizePath('.git', root))
    if (gitDir !== undefined) return { root, gitDir }
    if (statOf(`${root}/HEAD`) && statOf(`${root}/objects`)) return { root, gitDir: root }
    if (root === parentOf(root)) return undefined
  }
}

/** In a submodule or a linked worktree, `.git` is a file that names the real directory. */
function follow(path: string): string | undefined {
  if (statOf(`${path}/HEAD`)) return path
  const named = /^gitdir: (.+)/.exec(readText(path) ?? '')?.[1]
  return named && normalizePath(named.trim(), parentOf(path))
}
