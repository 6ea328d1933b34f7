import { type Argument, resolvePath, templateOf, UNKNOWN, type Value, valueOf } from '../analysis/index.ts'
import { type Call, type CallNamed, textOf } from './call.ts'
import type { GitContext } from './git-context.ts'
import { type Place, replayer } from './state-before.ts'

export type Switching = CallNamed<'git checkout' | 'git switch'>

/** The two jobs of `git checkout`: to move to `revision`, or, given paths, to copy them from it or from the index. */
export interface CheckoutOperands {
  readonly revision: Argument | undefined
  readonly paths: readonly Argument[]
}

export const isSwitching = (call: Call): call is Switching => call.name === 'git checkout' || call.name === 'git switch'

export function checkoutOperands(call: Switching, git: GitContext): CheckoutOperands {
  const { operands, separator } = call.parsed
  if (call.name === 'git switch') return { revision: operands[0], paths: [] }
  const named = separator ?? (operands[0] && !isPath(operands[0], call, git) ? 1 : 0)
  const file = call.option('pathspec-from-file')
  const paths = file ? [{ ...file.argument, ...UNKNOWN, direct: false }] : operands.slice(named)
  return { revision: named > 0 ? operands[0] : undefined, paths }
}

/** Git takes the first operand for a revision whenever it can. */
function isPath(operand: Argument, call: Call<'git checkout'>, git: GitContext): boolean {
  if (call.has('create', 'force-create', 'orphan', 'detach', 'track')) return false
  // No ref has a wildcard, or starts with a dot, a colon or a slash.
  if (operand.glob || call.has('ours', 'theirs') || /^[.:/]|[*?[]/.test(templateOf(operand))) return true
  if (operand.kind === 'unknown') {
    git.listings.want()
    return call.invocation.parent?.program === 'find' || git.listings.feeding(call).length > 0
  }
  // A path that is not on disk has nothing to lose, so the usual `git checkout main` needs no process.
  const path = textOf(resolvePath(operand, call.globals.directory))
  if (path === undefined || !git.workspace?.kindOf(path)) return false
  return git.repositoryOf(call)?.commitOf(operand.text) === undefined
}

interface Head {
  /** `HEAD` when it is detached. */
  readonly branch: Value
  readonly previous: Value
  /** The branch that the latest call could not move to, which a fallback after `||` may try again. */
  readonly refused?: string
  /** The script may have made or removed branches, so the disk does not show which exist. */
  readonly branchesChanged?: boolean
}

const DETACHED = valueOf('HEAD')
const PREVIOUS = /^(-|@\{-1\})$/

const headBefore = replayer<Head>({
  initial: (repository) => ({ branch: valueOf(repository.currentBranch() ?? 'HEAD'), previous: UNKNOWN }),
  after(call, outcome, head, place) {
    const next = destinationOf(call, place.git)
    const changesBranches =
      /^git (branch|fetch|pull|remote|update-ref)/.test(call.name) || createdBy(call) !== undefined
    const stays = changesBranches ? { ...head, branchesChanged: true } : head
    if (!next || (outcome === 'possible' && head.refused !== templateOf(next))) return stays
    if (outcome === 'failed' || (outcome === 'ran' && !head.branchesChanged && isRefused(call, next, place))) {
      return { ...stays, refused: templateOf(next) }
    }
    const branch = PREVIOUS.test(templateOf(next)) ? head.previous : next
    return { branch, previous: head.branch, branchesChanged: stays.branchesChanged }
  },
})

/** The name that `-b`, `-B` or `--orphan` gives to a new branch. */
export const createdBy = (call: Call): Value | undefined =>
  isSwitching(call) ? (call.option('create') ?? call.option('force-create') ?? call.option('orphan'))?.value : undefined

/** The branch that a call moves to. A tag or a commit is taken for a branch of that name, which nothing protects. */
function destinationOf(call: Call, git: GitContext): Value | undefined {
  if (call.name === 'gh pr checkout') return UNKNOWN
  if (call.is('git branch')) {
    return call.has('move', 'force-move') && call.operands.length === 1 ? call.operands[0] : undefined
  }
  if (!isSwitching(call)) return undefined
  const created = createdBy(call)
  if (created) return created
  if (call.has('detach')) return DETACHED
  const { revision, paths } = checkoutOperands(call, git)
  if (!revision || paths.length > 0 || textOf(revision) === 'HEAD') return undefined
  return call.has('track') ? valueOf(templateOf(revision).replace(/^[^/]*\//, '')) : revision
}

/** After `git checkout typo;` or `git checkout -b taken;`, the next command runs on the old branch. */
function isRefused(call: Call, destination: Value, { repository }: Place): boolean {
  const name = textOf(destination)
  if (name === undefined || !isSwitching(call) || PREVIOUS.test(name) || call.has('force-create', 'track')) return false
  if (createdBy(call)) return repository.commitOf(`refs/heads/${name}`) !== undefined
  if (repository.commitOf(name) ?? repository.commitOf(`refs/remotes/origin/${name}`)) return false
  return !repository.refsUnder('refs/remotes').some((ref) => ref.endsWith(`/${name}`))
}

/** The branch that is checked out when a call runs. */
export function branchBefore(call: Call, git: GitContext): Value {
  const repository = git.repositoryOf(call)
  return repository ? branchIn(call, { repository, git }) : UNKNOWN
}

/** The same for any repository, not only the one that the call acts on. */
export const branchIn = (call: Call, place: Place): Value => headBefore(call, place).branch

/** The branch that `-` stands for, if the script has left one. */
export const previousBranchIn = (call: Call, place: Place): Value => headBefore(call, place).previous
