import { templateOf, type Value } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import { branchBefore, checkoutOperands } from './checkout.ts'
import { selector } from './pathspec.ts'
import { replayer } from './replay.ts'
import type { Scene } from './scene.ts'
import type { Change, Repository, Stash } from './workspace.ts'

/** A stash on disk, or one that the script makes. */
export interface StashEntry {
  readonly subject: string
  readonly stored?: Stash
  readonly changes?: readonly Change[]
  /** The script has put its content back in the work tree. */
  readonly applied?: boolean
}

/**
 * Where the work that was there before the script now lies. What the script itself writes is not followed: to undo
 * that loses nothing that the script does not say. Each part is a function, as each costs a process to learn.
 */
export interface Work {
  changes(): readonly Change[]
  stashes(): readonly StashEntry[]
  /** The changes that the script has committed, and not yet pushed. */
  readonly committed: readonly Change[]
  /** Selects the ignored files that `git stash --all` has put away. */
  readonly stashedIgnored?: (change: Pick<Change, 'path'>) => boolean
}

export const workBefore = replayer<Work>({
  initial: (repository) => ({
    changes: () => repository.changes(),
    stashes: () => repository.stashes().map((stored) => ({ subject: stored.subject, stored })),
    committed: [],
  }),
  after(call, work, repository, scene) {
    if (call.is('git add')) return withChanges(work, afterAdd(call, work, repository))
    if (call.is('git commit')) return afterCommit(call, work, repository)
    if (call.is('git reset')) return afterReset(call, work, repository, scene)
    if (call.is('git restore') && call.has('staged'))
      return withChanges(work, unstage(work, chosenBy(call, call.operands, repository)))
    if (call.name === 'git push') return { ...work, committed: [] }
    if (call.name === 'git switch' || (call.is('git checkout') && checkoutOperands(call, scene).paths.length === 0)) {
      return { ...work, committed: [] }
    }
    return call.name.startsWith('git stash ') ? afterStash(call, work, repository) : work
  },
})

/** A test of whether a call's pathspecs select a change. */
export function chosenBy({ preamble }: Pick<Call, 'preamble'>, pathspecs: readonly Value[], repository: Repository) {
  const selects = selector(pathspecs, repository.realPath(templateOf(preamble.directory)), repository.root)
  return (change: Pick<Change, 'path'>) => selects(change.path)
}

/** The position of the stash that `stash@{2}` or `2` names. With no operand it is the newest. */
export function stashIndex({ operands: [name] }: Call): number | undefined {
  const digits = name ? /^(?:(?:refs\/)?stash@\{(\d+)\}|(\d+)|stash)$/.exec(textOf(name) ?? '') : []
  return digits ? Number(digits[1] ?? digits[2] ?? 0) : undefined
}

/** The revision that `git reset` moves to, with `HEAD` read as the branch that is checked out by then. */
export function resetTarget(reset: Call<'git reset'>, scene: Scene): string | undefined {
  const [operand] = reset.parsed.separator === 0 ? [] : reset.operands
  const branch = textOf(branchBefore(reset, scene)) ?? 'HEAD'
  return (operand ? textOf(operand) : 'HEAD')?.replace(/^(?:HEAD|@(?!\{))(?![\w/.-])|^(?=@\{[up])/, () => branch)
}

const withChanges = (work: Work, changes: readonly Change[]): Work => ({ ...work, changes: () => changes })

const withStashes = (work: Work, stashes: readonly StashEntry[]): Work => ({ ...work, stashes: () => stashes })

const edited = (path: string, staged: boolean): Change => ({ path, staged, unstaged: !staged, untracked: false })

function afterAdd(add: Call<'git add'>, work: Work, repository: Repository): readonly Change[] {
  const guessed = add.has('patch', 'interactive', 'edit') || add.operands.some(({ kind }) => kind === 'unknown')
  if (guessed || (add.operands.length === 0 && !add.has('all', 'update'))) return work.changes()
  const chosen = chosenBy(add, add.operands, repository)
  return work.changes().map((change) => {
    if (!chosen(change) || (change.untracked && add.has('update'))) return change
    return add.has('intent-to-add') && !change.untracked ? change : edited(change.path, !add.has('intent-to-add'))
  })
}

function afterCommit(commit: Call<'git commit'>, work: Work, repository: Repository): Work {
  const named = commit.operands.length > 0
  const chosen = chosenBy(commit, commit.operands, repository)
  const whole = (change: Change) => !change.untracked && (named ? chosen(change) : commit.has('all'))
  const taken = (change: Change) => whole(change) || (change.staged && (!named || commit.has('include')))
  const left = work.changes().flatMap((change) => {
    if (!taken(change)) return [change]
    return change.unstaged && !whole(change) ? [edited(change.path, false)] : []
  })
  return { ...withChanges(work, left), committed: [...work.committed, ...work.changes().filter(taken)] }
}

function unstage(work: Work, chosen: (change: Change) => boolean): readonly Change[] {
  return work.changes().map((change) => {
    if (!change.staged || !chosen(change)) return change
    return change.added ? { ...change, staged: false, unstaged: false, untracked: true } : edited(change.path, false)
  })
}

function afterReset(reset: Call<'git reset'>, work: Work, repository: Repository, scene: Scene): Work {
  if (reset.has('keep', 'merge', 'patch')) return work
  if (reset.has('hard'))
    return withChanges(
      work,
      work.changes().filter(({ untracked }) => untracked),
    )
  const target = resetTarget(reset, scene)
  const commit = target === undefined ? undefined : repository.commitOf(target)
  const paths = reset.operands.slice(commit !== undefined && reset.parsed.separator !== 0 ? 1 : 0)
  const changes = reset.has('soft') ? work.changes() : unstage(work, chosenBy(reset, paths, repository))
  if (paths.length > 0 || reset.operands.length === 0) return withChanges(work, changes)

  // The commits that the branch leaves behind now live only as changes.
  const branch = textOf(branchBefore(reset, scene)) ?? 'HEAD'
  const undone =
    work.committed.length > 0 ||
    commit === undefined ||
    repository.commitsOnlyIn(branch, [branch], [commit]).length === 0
      ? work.committed.map(({ path }) => path)
      : repository.changedFiles(commit, branch)
  return { ...withChanges(work, [...changes, ...undone.map((path) => edited(path, reset.has('soft')))]), committed: [] }
}

function afterStash(call: Call, work: Work, repository: Repository): Work {
  const action = call.name.slice('git stash '.length)
  if (action === 'push' || action === 'save') return afterStashPush(call, work, repository)
  if (action === 'clear') return withStashes(work, [])
  if (!['apply', 'pop', 'drop'].includes(action)) return work

  const index = stashIndex(call)
  const entry = index === undefined ? undefined : work.stashes()[index]
  if (!entry) return work
  if (action === 'apply') return withStashes(work, work.stashes().with(index!, { ...entry, applied: true }))
  const dropped = withStashes(work, work.stashes().toSpliced(index!, 1))
  if (action === 'drop' && !entry.applied) return dropped
  const restored = entry.changes ?? repository.stashedFiles(entry.stored!).map((path) => edited(path, false))
  return withChanges(dropped, [
    ...work.changes(),
    ...restored.map((change) => (change.untracked ? change : edited(change.path, false))),
  ])
}

function afterStashPush(call: Call, work: Work, repository: Repository): Work {
  const pathspecs = call.name === 'git stash push' ? call.operands : []
  if (call.has('patch') || pathspecs.some(({ kind }) => kind === 'unknown')) return work
  const chosen = chosenBy(call, pathspecs, repository)
  const taken = (change: Change) =>
    chosen(change) &&
    (call.has('staged') ? !change.unstaged && change.staged : !change.untracked || call.has('include-untracked', 'all'))
  const changes = work.changes().filter(taken)
  const stashes =
    changes.length > 0
      ? [{ subject: changes.map(({ path }) => path).join(' '), changes }, ...work.stashes()]
      : undefined
  const rest = withChanges(
    work,
    work.changes().filter((change) => !taken(change)),
  )
  const stashedIgnored = call.has('all') ? chosen : work.stashedIgnored
  return { ...(stashes ? withStashes(rest, stashes) : rest), stashedIgnored }
}
