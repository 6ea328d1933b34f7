import {
  type Answer,
  answerOf,
  type Argument,
  equals,
  normalizePath,
  templateOf,
  type Value,
} from '../analysis/index.ts'
import { fillGaps } from '../analysis/template.ts'
import { type CallNamed, type Call, textOf } from './call.ts'
import { branchBefore, checkoutOperands } from './checkout.ts'
import { refsBefore } from './refs.ts'
import type { Scene } from './scene.ts'
import { isFalse, isTrue } from './settings.ts'
import { chosenBy, resetTarget, stashIndex, workBefore } from './work.ts'
import type { Change, Commit, Repository } from './workspace.ts'

export const discarding = [
  'git reset',
  'git checkout',
  'git restore',
  'git switch',
  'git clean',
  'git stash drop',
  'git stash clear',
  'git branch',
] as const

export type Discarding = CallNamed<(typeof discarding)[number]>

export type Loss =
  /** Uncommitted changes to tracked files. */
  | { readonly kind: 'changes'; readonly paths: readonly string[]; readonly pathspecs: readonly Argument[] }
  | { readonly kind: 'untracked'; readonly paths: readonly string[]; readonly ignoredToo?: boolean }
  /** Changes that can be kept only by hand: those in submodules, or in a commit that the script makes. */
  | { readonly kind: 'elsewhere'; readonly paths: readonly string[] }
  | { readonly kind: 'stashes'; readonly names: readonly string[] }
  | { readonly kind: 'commits'; readonly branch: string; readonly commits: readonly Commit[] }

/** Whether the call is of a form that destroys, whatever the repository holds. */
export function destroys(call: Discarding, scene: Scene): Answer {
  switch (call.name) {
    case 'git reset':
      return call.flag('hard')
    case 'git checkout':
      return answerOf(!call.has('patch') && (call.has('force') || checkoutOperands(call, scene).paths.length > 0))
    case 'git restore':
      return answerOf(!call.has('patch') && (call.has('worktree') || !call.has('staged')))
    case 'git switch':
      return answerOf(call.has('force', 'discard-changes'))
    case 'git clean':
      if (call.has('interactive')) return 'no'
      return isFalse(scene.setting(call.preamble, 'clean.requireforce')) ? 'yes' : call.flag('force')
    case 'git branch':
      return answerOf(!call.has('remotes') && (call.has('force-delete') || (call.has('delete') && call.has('force'))))
    case 'git stash drop':
    case 'git stash clear':
      return 'yes'
  }
}

/** What a call that `destroys` would take with it. */
export function lossesOf(call: Discarding, repository: Repository, scene: Scene): readonly Loss[] {
  switch (call.name) {
    case 'git reset':
      return [
        ...overwriteAll(call, resetTarget(call, scene), repository, scene),
        ...leftBehind(call, repository, scene),
      ]
    case 'git checkout': {
      const { revision, paths } = checkoutOperands(call, scene)
      if (paths.length === 0) return overwriteAll(call, textOf(revision), repository, scene)
      return overwrite(
        call,
        { pathspecs: paths, source: textOf(revision), index: revision !== undefined },
        repository,
        scene,
      )
    }
    case 'git restore': {
      if (call.operands.length === 0 && !call.has('pathspec-from-file')) return []
      const source = textOf(call.option('source')?.value)
      return overwrite(call, { pathspecs: call.operands, source, index: call.has('staged') }, repository, scene)
    }
    case 'git switch':
      return overwriteAll(call, textOf(call.operands[0]), repository, scene)
    case 'git clean':
      return cleaned(call, repository, scene)
    case 'git branch':
      return deletedBranches(call, repository, scene)
    case 'git stash drop':
    case 'git stash clear':
      return droppedStashes(call, repository, scene)
  }
}

interface Overwrite {
  readonly pathspecs: readonly Value[]
  /** The revision that the files come from, unless it is the index. */
  readonly source: string | undefined
  /** The index is overwritten as well as the work tree. */
  readonly index: boolean
}

const pathsOf = (changes: readonly Change[]): string[] => [...new Set(changes.map(({ path }) => path))]

function overwrite(call: Call, { pathspecs, source, index }: Overwrite, repository: Repository, scene: Scene): Loss[] {
  const changes = workBefore(call, repository, scene)
    .changes()
    .filter(chosenBy(call, pathspecs, repository))
  // To restore named paths from a revision leaves alone the new files that it does not have.
  const spared = (change: Change) => change.added && call.name === 'git checkout' && pathspecs.length > 0
  const paths = pathsOf(changes.filter((change) => (index ? !change.untracked && !spared(change) : change.unstaged)))
  const untracked = pathsOf(changes.filter((change) => change.untracked))
  const arriving = new Set(
    untracked.length > 0 && source && repository.commitOf(source) && repository.commitOf('HEAD')
      ? repository.changedFiles('HEAD', source)
      : [],
  )
  const replaced = untracked.filter((path) => arriving.has(path))
  return [
    ...(paths.length > 0
      ? [{ kind: 'changes', paths, pathspecs: call.operands.filter((operand) => pathspecs.includes(operand)) } as const]
      : []),
    ...(replaced.length > 0 ? [{ kind: 'untracked', paths: replaced } as const] : []),
  ]
}

function overwriteAll(call: Call, source: string | undefined, repository: Repository, scene: Scene): Loss[] {
  const losses = overwrite(call, { pathspecs: [], source, index: true }, repository, scene)
  const option = call.parsed.options.findLast(({ name }) => name === 'recurse-submodules')
  if (option ? option.negated : !isTrue(scene.setting(call.preamble, 'submodule.recurse'))) return losses
  const paths = repository.submodules().flatMap((directory) => {
    const changes = scene.workspace?.repositoryAt({ directory })?.changes() ?? []
    return changes.flatMap(({ path, untracked }) =>
      untracked ? [] : `${directory}/${path}`.slice(repository.root.length + 1),
    )
  })
  return paths.length > 0 ? [...losses, { kind: 'elsewhere', paths }] : losses
}

/** The commits that `git reset --hard` moves the branch away from. */
function leftBehind(reset: Call<'git reset'>, repository: Repository, scene: Scene): Loss[] {
  const branch = textOf(branchBefore(reset, scene))
  const target = resetTarget(reset, scene)
  if (branch === undefined || target === branch) return []
  const { committed } = workBefore(reset, repository, scene)
  const { saved, deleted, fetched } = refsBefore(reset, repository, scene)
  if (committed.length > 0 && !saved.includes(branch)) return [{ kind: 'elsewhere', paths: pathsOf(committed) }]
  // Git refuses a revision that does not exist.
  if (target !== undefined && !fetched && !repository.commitOf(target)) return []
  const commits = repository.commitsOnlyIn(branch, [branch, ...deleted], target ? [target, ...saved] : saved)
  return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
}

function deletedBranches(call: Call<'git branch'>, repository: Repository, scene: Scene): Loss[] {
  const current = templateOf(branchBefore(call, scene))
  const { saved, deleted } = refsBefore(call, repository, scene)
  const named = (branch: string) => call.operands.some((operand) => equals(operand, branch) !== 'no')
  const branches = repository.branches().filter((branch) => branch !== current && named(branch))
  return branches.flatMap((branch) => {
    const commits = repository.commitsOnlyIn(`refs/heads/${branch}`, [...branches, ...deleted], [current, ...saved])
    return commits.length > 0 ? [{ kind: 'commits', branch, commits }] : []
  })
}

function cleaned(clean: Call<'git clean'>, repository: Repository, scene: Scene): Loss[] {
  const directory = repository.realPath(templateOf(clean.preamble.directory))
  const ignoredToo = clean.has('ignored-too', 'ignored-only')
  const options = [
    ...(clean.has('directories') ? ['-d'] : []),
    ...(clean.has('ignored-too') ? ['-x'] : clean.has('ignored-only') ? ['-X'] : []),
    ...(clean.uses('force').length > 1 ? ['-ff'] : []),
    ...clean.uses('exclude').flatMap(({ value }) => (value?.kind === 'known' ? `--exclude=${value.text}` : [])),
  ]
  const pathspecs = clean.operands.map((operand) => fillGaps(templateOf(operand), () => '*'))
  const listed = repository.cleanable({ directory, options, pathspecs })
  if (listed.length === 0) return []

  const work = workBefore(clean, repository, scene)
  const before = withParents(repository.changes())
  const now = withParents(work.changes())
  const paths = listed
    .map(
      (entry) => normalizePath(entry, directory).slice(repository.root.length + 1) + (entry.endsWith('/') ? '/' : ''),
    )
    // What was never untracked is ignored, or an empty directory.
    .filter((path) => now.has(path) || (ignoredToo && !before.has(path) && !work.stashedIgnored?.({ path })))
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

function droppedStashes(call: Call, repository: Repository, scene: Scene): Loss[] {
  const work = workBefore(call, repository, scene)
  const only = call.name === 'git stash drop' ? stashIndex(call) : undefined
  const names = work.stashes().flatMap(({ subject, stored, applied }, index) => {
    const safe = index !== (only ?? index) || applied || (stored && repository.holds(stored))
    return safe ? [] : `stash@{${index}} (${subject})`
  })
  return names.length > 0 ? [{ kind: 'stashes', names }] : []
}
