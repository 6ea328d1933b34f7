// The commands that keep work before a call destroys it. Each must succeed, and must leave the call to do just what it
// would have done. Where that is in doubt, there is none.
import { templateOf } from '../../analysis/index.ts'
import type { Call } from '../call.ts'
import { isGit } from '../programs.ts'
import type { Place } from '../state-before.ts'
import type { Change } from '../workspace.ts'
import type { GitWords } from './loss.ts'
import type { Overwrite } from './overwrites.ts'
import { pathsOf, type Work } from './state.ts'

/** A command that names more is too long to offer. */
export const MAX_STASHED_PATHS = 40

/** A list that the script computes would come out differently after a stash, and git runs its children elsewhere. */
export function canPrecede({ invocation, operands }: Call, { git }: Place): boolean {
  for (let parent = invocation.parent; parent; parent = parent.parent) if (isGit(parent.program)) return false
  return !git.listings.isAnswering || operands.every((operand) => /^[^$`]+$/.test(git.spellingOf(operand)))
}

/** Git cannot stash before the first commit or beside a conflict, and a stash would end a merge that is under way. */
function canStash(call: Call, work: Work, place: Place): boolean {
  const { repository } = place
  if (!canPrecede(call, place) || !repository.commitOf('HEAD') || repository.isMidOperation()) return false
  return !work.changes().some(({ conflicted, intended }) => conflicted || intended)
}

export function stashEdits(
  edits: readonly Change[],
  overwrite: Overwrite,
  call: Call,
  work: Work,
  place: Place,
): GitWords | undefined {
  if (edits.length === 0 || !canStash(call, work, place) || edits.some(({ hidden }) => hidden)) return undefined
  // A stash overwrites whatever has taken the place of a deleted file.
  if (isAnyDeletedReplaced(place)) return undefined
  if (overwrite.pathspecs.length === 0) return overwrite.spares ? undefined : ['stash', 'push']
  // The stash would take a new file away, and the call would then fail to find it.
  if (edits.some(({ added }) => added) && overwrite.index) return undefined
  const keepsIndex = !overwrite.index && edits.some(({ staged }) => staged)
  const pathspecs = literally(pathsOf(edits), call, place)
  return pathspecs && ['stash', 'push', ...(keepsIndex ? ['--keep-index'] : []), '--', ...pathspecs]
}

export function stashUntracked(
  paths: readonly string[],
  areIgnored: boolean,
  call: Call,
  work: Work,
  place: Place,
): GitWords | undefined {
  if (paths.length === 0 || !canStash(call, work, place) || isAnyDeletedReplaced(place)) return undefined
  // Once its files are stashed, a glob reaches git as a pathspec, which matches in every folder.
  const pathspecs = call.operands.some(({ glob }) => glob) ? undefined : literally(paths, call, place)
  return pathspecs && ['stash', 'push', areIgnored ? '--all' : '--include-untracked', '--', ...pathspecs]
}

const isAnyDeletedReplaced = ({ repository, git }: Place): boolean =>
  repository.deletions().some(({ path }) => git.workspace!.kindOf(`${repository.root}/${path}`))

/** Pathspecs for just these paths, which are from the root of the work tree. */
function literally(paths: readonly string[], { globals }: Call, { repository }: Place): string[] | undefined {
  if (paths.length > MAX_STASHED_PATHS) return undefined
  const isAtRoot = repository.realPath(templateOf(globals.directory)) === repository.root
  return paths.map((path) => {
    if (/^[:!^]|[*?[\\]/.test(path)) return `:(${isAtRoot ? '' : 'top,'}literal)${path}`
    return isAtRoot ? path : `:/${path}`
  })
}
