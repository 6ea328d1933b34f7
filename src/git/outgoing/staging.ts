// What a commit would record, after the `git add`, `git rm` and `git reset` that come before it in the script.
import { type Invocation, resolvePath, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { parentsOf } from '../paths.ts'
import { selector } from '../pathspec.ts'
import type { Place } from '../state-before.ts'
import { isDisposable } from '../work/disposable.ts'
import { expandGlobs } from '../work/globs.ts'
import { tipOf } from '../work/tips.ts'
import { workBefore } from '../work/transitions.ts'
import type { Addition, Change, Repository } from '../workspace.ts'
import { type FilesAt, filesAt, spend } from './files-at.ts'

/** A work tree, which has no repository yet when the script itself runs `git init`. */
export interface Tree {
  readonly root: string
  readonly repository?: Repository | undefined
  readonly git: GitContext
  /** The commit to which the script has reset the branch by then. */
  readonly resetTo?: string | undefined
}

/** A call that puts files in the index, or takes them out. */
export interface StagingStep {
  readonly call: Call
  readonly takes: 'tracked' | 'unignored' | 'all' | 'out'
  readonly selects: (path: string) => boolean
  readonly files: FilesAt
}

/** An addition that is still to be checked against ignore files which git has not seen. That is seldom needed. */
export type CandidateAddition = Addition & { readonly isIgnored?: () => boolean }

type File = Pick<Change, 'path'> & Partial<Change>

export function recordedBy(commit: Call<'git commit'>, tree: Tree): CandidateAddition[] {
  const named = commit.operands.length > 0
  if (commit.has('only') && !named) return []
  const own = commit.has('all') || named ? [stepOf(commit, 'tracked', tree)] : []
  const steps = [...stepsBefore(commit.invocation, tree), ...own]
  const isLeftOut = (path: string) => named && !commit.has('include') && !own[0]!.selects(path)
  const onDisk = (path: string) => tree.git.workspace?.scannableText(`${tree.root}/${path}`) ?? ''
  const staged = (keeps: (path: string) => boolean) =>
    (tree.repository?.stagedAdditions() ?? [])
      .filter(({ path }) => keeps(path))
      .map((addition) => {
        // Git takes UTF-16 for binary.
        return addition.text === '\0' ? { ...addition, text: onDisk(addition.path) } : addition
      })
  if (tree.resetTo === undefined && steps.every(({ takes }) => takes === 'out'))
    return staged((path) => !steps.some(({ selects }) => selects(path)))

  const partlyStaged = new Set<string>()
  const files = filesOf(steps, filesAt(commit.invocation, tree.git), tree)
  spend(files.length * steps.length, tree.git)
  const additions = files.flatMap((file): CandidateAddition[] => {
    const source = isLeftOut(file.path) ? undefined : sourceOf(file, steps)
    if (!source) return []
    const { path, added = false, untracked = false, unstaged } = file
    if (!source.step && unstaged) return (partlyStaged.add(path), [])
    const text = source.step ? source.step.files.textOf(`${tree.root}/${path}`) : onDisk(path)
    const isIgnored = source.ifUnignored && (() => source.ifUnignored!.files.isIgnored(path, tree.root))
    return [{ path, isNew: added || untracked, line: 1, text, isIgnored }]
  })
  return [
    ...additions,
    ...(partlyStaged.size > 0 ? staged((path) => partlyStaged.has(path)) : []),
    ...unstashed(commit, tree).filter(({ path }) => !isLeftOut(path) && sourceOf({ path }, steps)),
  ]
}

const makesOrAppliesStash = ({ name }: Call): boolean => /^git stash (?:push|save|pop|apply)$/.test(name)

/** What a stash on disk adds to the work tree, if the script applies it before it makes one of its own. */
function unstashed({ invocation }: Call, { repository, git }: Tree): readonly Addition[] {
  const first = git.history.firstBefore(invocation, makesOrAppliesStash)
  if (!repository || !first || !/pop|apply/.test(first.name)) return []
  const stash = repository.stashes()[Number(/\d+/.exec(textOf(first.operands[0]) ?? '')?.[0] ?? 0)]
  return stash ? repository.stashedAdditions(stash) : []
}

const resetsAndKeepsWork = (call: Call): boolean =>
  call.name === 'git reset' && call.operands.length > 0 && !call.has('hard')

export function resetTargetBefore(commit: Call, place: Place): string | undefined {
  const reset = place.git.history.firstBefore(commit.invocation, resetsAndKeepsWork)
  return reset ? tipOf('HEAD', commit, workBefore(commit, place), place).revisions[0] : undefined
}

/** Every later commit of a script looks at the same steps. */
const knownSteps = new WeakMap<Call, StagingStep>()

export function stepsBefore(invocation: Invocation, tree: Tree): StagingStep[] {
  const { git, repository } = tree
  return git.history.recentBefore(invocation).flatMap((earlier) => {
    const [call] = earlier.program?.startsWith('git') ? git.callsOf(earlier) : []
    const takes = call?.certain && !call.isDryRun ? effectOf(call) : undefined
    if (!call || !takes || invocation.succeeded(earlier) === 'no' || git.repositoryOf(call) !== repository) return []
    const step = knownSteps.get(call) ?? stepOf(call, takes, tree)
    knownSteps.set(call, step)
    // An unknown pathspec, for which git could give no list, may name no file at all.
    return takes !== 'out' && call.operands.some((operand) => operand.kind === 'unknown' && !operand.glob) ? [] : [step]
  })
}

function effectOf(call: Call): StagingStep['takes'] | undefined {
  if (call.name === 'git rm' || (call.name === 'git restore' && call.has('staged'))) return 'out'
  if (call.name === 'git reset') return call.has('soft', 'patch') ? undefined : 'out'
  if (call.name === 'git update-index') return call.has('add') && !call.has('cacheinfo') ? 'all' : undefined
  if (call.name !== 'git add' || call.has('patch', 'interactive', 'edit')) return undefined
  if (call.has('update')) return 'tracked'
  return call.operands.length === 0 && !call.has('all') ? undefined : call.has('force') ? 'all' : 'unignored'
}

function stepOf(call: Call, takes: StagingStep['takes'], { root, git }: Tree): StagingStep {
  const startsWithRevision =
    call.name === 'git reset' &&
    (call.parsed.separator === 1 || /^(?:HEAD|@|origin\/)/.test(textOf(call.operands[0]) ?? ''))
  const operands = call.operands.slice(startsWithRevision ? 1 : 0)
  if (operands.some(({ kind }) => kind === 'unknown')) git.listings.want()
  const directory = templateOf(call.globals.directory)
  const pathspecs = expandGlobs(operands, call.invocation.cwd, git.workspace)
  const selects = selector(pathspecs, git.workspace?.realPath(directory) ?? directory, root)
  return { call, takes, selects, files: filesAt(call.invocation, git) }
}

/** The changed files, and those that git's status does not show: ignored ones, and those that the script will write. */
function filesOf(steps: readonly StagingStep[], files: FilesAt, tree: Tree): File[] {
  const { root, repository, git } = tree
  const changes: readonly File[] = repository
    ? repository.changes()
    : files.under('', root, (folder) => files.isIgnored(folder, root)).map((path) => ({ path, untracked: true }))
  const inTree = (paths: readonly string[]) =>
    paths
      .filter((path) => path.startsWith(`${root}/`) && !path.startsWith(`${root}/.git/`))
      .map((path) => path.slice(root.length + 1))
  const forced = steps
    .filter(({ takes }) => takes === 'all')
    .flatMap(({ call, selects }) => {
      const named = inTree(
        expandGlobs(call.operands, call.invocation.cwd, git.workspace).map((operand) =>
          git.workspace!.realPath(templateOf(resolvePath(operand, call.globals.directory))),
        ),
      )
      const paths = [
        ...named.map((path) => (git.workspace?.kindOf(`${root}/${path}`) === 'directory' ? `${path}/` : path)),
        ...(repository?.ignored() ?? []),
      ]
      return paths.filter(selects).flatMap((path) => (path.endsWith('/') ? files.under(path, root) : path))
    })
  // One that exists, has no changes and is not ignored must be tracked.
  const ignored = new Set(repository?.ignored())
  const isTracked = (path: string) =>
    repository &&
    git.workspace?.kindOf(`${root}/${path}`) &&
    ![path, ...parentsOf(path)].some((each) => ignored.has(each))
  const isStillIgnored = (path: string) => files.isIgnored(path, root)
  const exposed = (files.changesIgnoring() ? [...ignored] : [])
    .filter((path) => !isStillIgnored(path) && !isDisposable(path, true, repository!))
    .flatMap((path) => (path.endsWith('/') ? files.under(path, root, isStillIgnored) : path))
  const unseen = [...inTree([...files.written]), ...forced, ...exposed].map((path) => ({
    path,
    untracked: !isTracked(path),
  }))
  return [...new Map([...unseen, ...changes, ...undone(tree)].map((file) => [file.path, file])).values()].filter(
    ({ path }) => !path.endsWith('/'),
  )
}

/** The files of the commits that a reset has undone. A later step takes them out of the index, unless it was soft. */
function undone({ repository, resetTo }: Tree): File[] {
  if (!repository || resetTo === undefined) return []
  const added = new Set(repository.addedFiles(resetTo, 'HEAD'))
  return repository.changedFiles(resetTo, 'HEAD').map((path) => ({ path, staged: true, added: added.has(path) }))
}

/** Where the content that the index will hold comes from: a step that reads the work tree, or else the index as it is. */
function sourceOf(
  file: File,
  steps: readonly StagingStep[],
): { step?: StagingStep; ifUnignored?: StagingStep } | undefined {
  let source: ReturnType<typeof sourceOf> = file.staged ? {} : undefined
  let isTracked = !file.untracked
  for (const step of steps.filter(({ selects }) => selects(file.path))) {
    if (step.takes === 'out') {
      source = undefined
      isTracked &&= !file.added && !file.untracked && step.call.name !== 'git rm'
    } else if (isTracked || step.takes !== 'tracked') {
      source = { step, ifUnignored: step.takes === 'all' ? undefined : isTracked ? source?.ifUnignored : step }
      isTracked = true
    }
  }
  return source
}
