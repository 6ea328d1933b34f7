import { normalizePath, resolvePath, templateOf, type Value, valueOf } from '../../analysis/index.ts'
import { fillGaps } from '../../analysis/template.ts'
import { type Call, textOf } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { isTrue } from '../settings.ts'
import type { Change, Repository } from '../workspace.ts'
import { workBefore } from './transitions.ts'
import type { Loss } from './loss.ts'
import { chosenBy, edited, pathsOf, type Work } from './state.ts'

/** Each costs a look at the disk, for every command that overwrites. */
const MAX_WRITTEN = 100

interface Overwrite {
  readonly pathspecs: readonly Value[]
  /** The revision that the files come from, unless it is the index. */
  readonly source: string | undefined
  /** The index is overwritten as well as the work tree. */
  readonly index: boolean
}

export function overwrite(
  call: Call,
  { pathspecs, source, index }: Overwrite,
  repository: Repository,
  git: GitContext,
): Loss[] {
  const work = workBefore(call, repository, git)
  // Bringing a deleted file back needs no look at the whole work tree, which is slow in a large repository.
  if (!index && !work.moved && pathspecs.length > 0 && pathspecs.every((path) => isAbsent(path, call, git))) return []
  const changes = [...work.changes(), ...writtenByScript(call, work, repository)].filter(
    chosenBy(call, pathspecs, repository),
  )
  // To check paths out of a revision leaves alone the new files that it does not have.
  const spared = (change: Change) => change.added && call.name === 'git checkout' && pathspecs.length > 0
  const paths = pathsOf(
    changes.filter((change) => (index ? !change.untracked && !spared(change) : change.unstaged && !change.conflicted)),
  )

  const untracked = pathsOf(changes.filter((change) => change.untracked))
  const arriving = new Set(untracked.length > 0 && source ? repository.changedFiles('HEAD', source) : [])
  const replaced = untracked.filter((path) => arriving.has(path))

  const losses: Loss[] = []
  if (paths.length > 0)
    losses.push({ kind: 'changes', paths, pathspecs: call.operands.slice(call.operands.length - pathspecs.length) })
  if (replaced.length > 0) losses.push({ kind: 'untracked', paths: replaced })
  return losses
}

function isAbsent(pathspec: Value, { globals }: Call, git: GitContext): boolean {
  const path = textOf(resolvePath(pathspec, globals.directory))
  return path !== undefined && !/^:|[*?[\\]/.test(templateOf(pathspec)) && !git.workspace?.exists(path)
}

/** Tracked files that the script has written. To name one in order to restore it is a deliberate undoing, and no loss. */
function writtenByScript(call: Call, { savedBy }: Work, repository: Repository): Change[] {
  const named = call.operands.map((operand) => normalizePath(templateOf(operand), templateOf(call.globals.directory)))
  const spared = new Set(named)
  const written = call.invocation
    .writtenFiles(savedBy)
    .slice(-MAX_WRITTEN)
    .flatMap((path) => textOf(path) ?? [])
    .filter((path) => !spared.has(path))
  const inside = written
    .map((path) => repository.realPath(path))
    .filter((path) => path.startsWith(`${repository.root}/`))
  return inside
    .map((path) => fromRoot(path, repository))
    .filter((path) => repository.tracks(path))
    .map((path) => edited(path, false))
}

const fromRoot = (path: string, { root }: Repository): string => path.slice(root.length + 1)

export function overwriteAll(call: Call, source: string | undefined, repository: Repository, git: GitContext): Loss[] {
  const losses = overwrite(call, { pathspecs: [], source, index: true }, repository, git)
  const option = call.parsed.options.findLast(({ name }) => name === 'recurse-submodules')
  if (option ? option.negated : !isTrue(git.setting(call.globals, 'submodule.recurse'))) return losses
  const paths = repository.submodules().flatMap((directory) => {
    const changes = git.workspace?.repositoryAt({ directory })?.changes() ?? []
    return changes.flatMap(({ path, untracked }) => (untracked ? [] : fromRoot(`${directory}/${path}`, repository)))
  })
  return paths.length > 0 ? [...losses, { kind: 'elsewhere', paths }] : losses
}

export function cleaned(clean: Call<'git clean'>, repository: Repository, git: GitContext): Loss[] {
  const directory = repository.realPath(templateOf(clean.globals.directory))
  const ignoredToo = clean.has('ignored-too', 'ignored-only')
  const options = [
    ...(clean.has('directories') ? ['-d'] : []),
    ...(clean.has('ignored-too') ? ['-x'] : clean.has('ignored-only') ? ['-X'] : []),
    ...(clean.uses('force').length > 1 ? ['-ff'] : []),
    ...clean.uses('exclude').flatMap(({ value }) => (value?.kind === 'known' ? `--exclude=${value.text}` : [])),
  ]
  const pathspecs = clean.operands.map((operand) => fillGaps(templateOf(operand), () => '*'))
  const listed = repository.cleanable({ directory, options, pathspecs })

  const work = workBefore(clean, repository, git)
  const before = withParents(repository.changes())
  const now = withParents(work.changes())
  const paths = listed
    .map((entry) => fromRoot(normalizePath(entry, directory), repository) + (entry.endsWith('/') ? '/' : ''))
    // What was never untracked is ignored, or an empty directory.
    .filter((path) => now.has(path) || (ignoredToo && !before.has(path) && !work.stashedIgnored?.({ path })))

  // Git cannot yet list the files that an earlier command takes out of the index.
  const chosen = chosenBy(clean, clean.operands.length > 0 ? clean.operands : [valueOf('.')], repository)
  const unstaged = work.changes().filter((change) => change.untracked && !before.has(change.path) && chosen(change))
  if (!clean.has('ignored-only')) paths.push(...pathsOf(unstaged))
  return paths.length > 0 ? [{ kind: 'untracked', paths, ignoredToo }] : []
}

/** The untracked files, and each directory that holds one. */
function withParents(changes: readonly Change[]): ReadonlySet<string> {
  const paths = new Set<string>()
  for (const { path } of changes.filter(({ untracked }) => untracked)) {
    paths.add(path)
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) paths.add(path.slice(0, end + 1))
  }
  return paths
}
