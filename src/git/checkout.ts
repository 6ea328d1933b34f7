import { type Argument, resolvePath, templateOf, UNKNOWN, type Value, valueOf } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import { replayer } from './state-before.ts'
import type { GitContext } from './git-context.ts'

/** The two jobs of `git checkout`: to move to `revision`, or, given paths, to copy them from it or from the index. */
export interface CheckoutOperands {
  readonly revision: Argument | undefined
  readonly paths: readonly Value[]
}

export function checkoutOperands(call: Call<'git checkout'>, git: GitContext): CheckoutOperands {
  const { operands, separator } = call.parsed
  const named = separator ?? (operands[0] && !isPath(operands[0], call, git) ? 1 : 0)
  const paths = call.has('pathspec-from-file') ? [UNKNOWN] : operands.slice(named)
  return { revision: named > 0 ? operands[0] : undefined, paths }
}

/** Git takes the first operand for a revision whenever it can. */
function isPath(operand: Argument, call: Call<'git checkout'>, git: GitContext): boolean {
  if (call.has('create', 'force-create', 'orphan', 'detach', 'track')) return false
  // No ref has a wildcard, or starts with a dot or a colon.
  if (call.has('ours', 'theirs') || /^[.:]|[*?[]/.test(templateOf(operand))) return true
  if (operand.kind === 'unknown') return false
  // A path that is not on disk has nothing to lose, so the usual `git checkout main` needs no process.
  const path = textOf(resolvePath(operand, call.globals.directory))
  if (path === undefined || !git.workspace?.exists(path)) return false
  return git.repositoryOf(call)?.commitOf(operand.text) === undefined
}

interface Head {
  /** `HEAD` when it is detached. */
  readonly branch: Value
  readonly previous: Value
}

const DETACHED = valueOf('HEAD')

const headBefore = replayer<Head>({
  initial: (repository) => ({ branch: valueOf(repository.currentBranch() ?? 'HEAD'), previous: UNKNOWN }),
  after(call, head, _repository, git) {
    const next = destinationOf(call, git)
    if (!next) return head
    return { branch: /^(-|@\{-1\})$/.test(templateOf(next)) ? head.previous : next, previous: head.branch }
  },
})

/** The branch that a call moves to. A tag or a commit is taken for a branch of that name, which nothing protects. */
function destinationOf(call: Call, git: GitContext): Value | undefined {
  if (call.name === 'gh pr checkout') return UNKNOWN
  if (call.is('git branch')) {
    return call.has('move', 'force-move') && call.operands.length === 1 ? call.operands[0] : undefined
  }
  if (call.name !== 'git checkout' && call.name !== 'git switch') return undefined
  const created = call.option('create') ?? call.option('force-create') ?? call.option('orphan')
  if (created) return created.value
  if (call.has('detach')) return DETACHED
  const { revision, paths } = call.is('git checkout')
    ? checkoutOperands(call, git)
    : { revision: call.operands[0], paths: [] }
  if (!revision || paths.length > 0 || textOf(revision) === 'HEAD') return undefined
  return call.has('track') ? valueOf(templateOf(revision).replace(/^[^/]*\//, '')) : revision
}

/** The branch that is checked out when a call runs. */
export function branchBefore(call: Call, git: GitContext): Value {
  const repository = git.repositoryOf(call)
  return repository ? headBefore(call, repository, git).branch : UNKNOWN
}
