import { normalizePath, resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { certainBefore } from '../history.ts'
import { parentsOf, withParents } from '../paths.ts'
import { isTrue } from '../settings.ts'
import type { Place } from '../state-before.ts'
import type { Change, Repository } from '../workspace.ts'
import { isTransferred, transfersBefore } from './copies.ts'
import { isDisposable, isGenerated } from './disposable.ts'
import { stashEdits, stashUntracked } from './keeping.ts'
import { type Loss, lossOf } from './loss.ts'
import type { Overwrite } from './overwrites.ts'
import { chosenBy, pathIn, pathsOf, pendingEdit, unsaved, untrackedFile, type Work } from './state.ts'
import { isMissing, tipOf } from './tips.ts'
import { workBefore } from './transitions.ts'

/** Each costs a look at the disk, for every command that overwrites. */
const MAX_WRITTEN = 100

export function overwrittenBy(call: Call, overwrite: Overwrite, place: Place): Loss[] {
  const { repository, git } = place
  const { pathspecs, index, spares, aborts } = overwrite
  const work = workBefore(call, place)
  if (aborts && !repository.isMidOperation()) return []
  if (call.name === 'git reset' && isMissing(overwrite.source, call, work, place)) return []
  // Bringing a deleted file back needs no look at the whole work tree, which is slow in a large repository.
  if (!index && !work.moved && pathspecs.length > 0 && pathspecs.every((path) => isAbsent(path, call, place))) return []

  const isChosen = chosenBy(call, pathspecs, place)
  const transfers = transfersBefore(call.invocation, git)
  const atStake = (changes: readonly Change[]) =>
    unsaved(
      changes.filter(({ path }) => !isTransferred(`${repository.root}/${path}`, transfers, () => true)),
      work,
      repository,
    )

  const isHit = (change: Change) => {
    if (change.untracked || (spares === 'added' && change.added && index)) return false
    return spares === 'unstaged' ? change.staged : index || change.unstaged
  }
  const tracked = [...work.changes(), ...repository.assumedUnchanged(), ...writtenByScript(call, work, repository)]
  // The staged content stays where only the work tree is overwritten.
  const hit = tracked
    .filter((change) => isHit(change) && isChosen(change) && !isGenerated(change.path))
    .map((change) => (index ? change : { ...change, stagedBlob: undefined }))
  const edits = atStake(hit)
  const { untracked, ignored } = inTheWay(
    arrivingFiles(call, overwrite, work, place).filter((path) => isChosen({ path })),
    work,
    place,
  )
  const named = overwrite.untrackedToo ? work.changes().filter((change) => change.untracked && isChosen(change)) : []
  const [loose, hidden] = [pathsOf(atStake([...untracked, ...named])), pathsOf(atStake(ignored))]
  return [
    ...lossOf('changes', pathsOf(edits), stashEdits(edits, overwrite, call, work, place)),
    ...lossOf('untracked', loose, stashUntracked(loose, false, call, work, place)),
    ...lossOf('ignored', hidden, stashUntracked(hidden, true, call, work, place)),
    ...editsInSubmodules(submodulesHitBy(call, isChosen, place), call.name === 'git rm', call, place),
  ]
}

function submodulesHitBy(call: Call, isChosen: (file: { path: string }) => boolean, place: Place): string[] {
  const { repository } = place
  const reaches = call.name === 'git rm' || recurses(call, place)
  return reaches ? repository.submodules().filter((path) => isChosen({ path: pathIn(repository, path)! })) : []
}

/** Without `--force`, a switch or a merge stops at any other file in its way, but overwrites an ignored one. */
export function ignoredInTheWayOf(call: Call, revision: Value, place: Place): Loss[] {
  const { repository, git } = place
  const name = textOf(revision)
  const merges = call.name === 'git merge' || call.name === 'git pull'
  const base = merges && name !== undefined ? repository.mergeBase('HEAD', name) : 'HEAD'
  const present = addedBy(name, repository, base).filter((path) => git.workspace!.kindOf(`${repository.root}/${path}`))
  if (present.length === 0) return []
  const work = workBefore(call, place)
  const paths = pathsOf(unsaved(inTheWay(present, work, place).ignored, work, repository))
  return lossOf('ignored', paths, stashUntracked(paths, true, call, work, place))
}

/** The edits in the submodules at these absolute paths. */
export function editsInSubmodules(
  directories: readonly string[],
  untrackedToo: boolean,
  call: Call,
  place: Place,
): Loss[] {
  const paths = directories.flatMap((directory) => {
    const repository = place.git.workspace!.repositoryAt({ directory })!
    const work = workBefore(call, { ...place, repository })
    const changes = work
      .changes()
      .filter(({ path, untracked }) => !untracked || (untrackedToo && !isDisposable(path, false, repository)))
    return pathsOf(unsaved(changes, work, repository)).map((path) => pathIn(place.repository, `${directory}/${path}`)!)
  })
  return lossOf('elsewhere', paths)
}

function recurses(call: Call, { git }: Place): boolean {
  const option = call.parsed.options.findLast(({ name }) => name === 'recurse-submodules')
  return option ? !option.negated : isTrue(git.setting(call.globals, 'submodule.recurse'))
}

/** A branch that exists only on the remote is checked out from there. */
function addedBy(revision: string | undefined, repository: Repository, base = 'HEAD'): readonly string[] {
  if (revision === undefined) return []
  return repository.addedFiles(base, repository.commitOf(revision) ? revision : `refs/remotes/origin/${revision}`)
}

/** The files that the call puts where the work tree has no tracked file. */
function arrivingFiles(call: Call, { source, spares }: Overwrite, work: Work, place: Place): readonly string[] {
  if (spares === 'unstaged') return []
  const restored = place.repository.deletions().filter(({ staged }) => source !== undefined || !staged)
  const [revision] = source ? tipOf(textOf(source), call, work, place).revisions : []
  return [...pathsOf(restored), ...addedBy(revision, place.repository)]
}

/** A file is in the way of another at the same path, above it or below it. */
function inTheWay(arriving: readonly string[], work: Work, { repository }: Place) {
  if (arriving.length === 0) return { untracked: [], ignored: [] }
  const [files, taken] = [new Set(arriving), withParents(arriving)]
  const collides = (path: string) =>
    taken.has(path) || taken.has(`${path}/`) || parentsOf(path).some((parent) => files.has(parent.slice(0, -1)))
  const ignored = new Set(repository.ignored())
  const isIgnored = (path: string) => [path, ...parentsOf(path)].some((each) => ignored.has(each))
  return {
    untracked: work
      .changes()
      .filter(({ path, untracked }) => untracked && collides(path) && !isDisposable(path, false, repository)),
    ignored: arriving
      .filter((path) => isIgnored(path) && !work.stashedIgnored?.({ path }) && !isDisposable(path, true, repository))
      .map(untrackedFile),
  }
}

function isAbsent(pathspec: Value, { globals }: Call, { git }: Place): boolean {
  const path = textOf(resolvePath(pathspec, globals.directory))
  return path !== undefined && !/^:|[*?[\\]/.test(templateOf(pathspec)) && !git.workspace?.kindOf(path)
}

/** Tracked files that the script has written. To name one in order to restore it is a deliberate undoing, and no loss. */
function writtenByScript(call: Call, { savedBy }: Work, repository: Repository): Change[] {
  const named = new Set(
    call.operands.map((operand) => normalizePath(templateOf(operand), templateOf(call.globals.directory))),
  )
  return call.invocation
    .writtenFiles(savedBy)
    .slice(-MAX_WRITTEN)
    .flatMap((file) => {
      const path = file.kind === 'known' && !named.has(file.text) ? pathIn(repository, file.text) : undefined
      return path !== undefined && repository.tracks(path) && !wasRemoved(call, file) ? [pendingEdit(path)] : []
    })
}

/** To remove a file is no edit. */
const wasRemoved = (call: Call, file: Value): boolean =>
  certainBefore(call.invocation).some(
    ({ program, args, cwd }) =>
      program === 'rm' && args.some((arg) => templateOf(resolvePath(arg, cwd)) === templateOf(file)),
  )
