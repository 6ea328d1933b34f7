import { type Invocation, resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { Call, textOf } from '../call.ts'
import type { GitContext } from '../git-context.ts'
import { certainBefore } from '../history.ts'
import { isWithin } from '../paths.ts'

/** Whether it is, or lies under, a path that `mktemp` gave. */
export const isFromMktemp = (path: Value, { invocation }: Call, git: GitContext): boolean =>
  path.kind === 'unknown' &&
  path.prefix === '/' &&
  git.history.recentBefore(invocation).some(({ program }) => program === 'mktemp')

/** The call as it runs when the `cd` before it fails, as in `cd typo; git reset --hard`, if that can happen. */
export function afterFailedCd<Named extends Call>(call: Named, git: GitContext): Named | undefined {
  const { invocation, globals } = call
  const directory = textOf(invocation.cwd)
  const isThere = directory === undefined ? isFromMktemp(invocation.cwd, call, git) : git.workspace?.exists(directory)
  if (!git.workspace || isThere || templateOf(globals.directory) !== templateOf(invocation.cwd)) return undefined
  const cd = certainBefore(invocation).find(({ program }) => program === 'cd' || program === 'pushd')
  const target = cd?.args.at(-1)
  // A `cd` in a subshell that has ended led somewhere else.
  if (!cd || !target || (directory !== undefined && textOf(resolvePath(target, cd.cwd)) !== directory)) return undefined
  if (invocation.succeeded(cd) === 'yes' || cd.cwd.kind === 'unknown') return undefined
  if (certainBefore(cd).some((earlier) => surelyMakes(earlier, templateOf(invocation.cwd), invocation, git)))
    return undefined
  return new Call(call.name, invocation, { ...globals, directory: cd.cwd }, call.args, call.certain) as Named
}

/** A clone from the network can fail, and so can any program of which nothing is known. */
function surelyMakes(earlier: Invocation, directory: string, later: Invocation, git: GitContext): boolean {
  const [call] = earlier.program === 'git' || earlier.program === 'gh' ? git.callsOf(earlier) : []
  const paths = earlier.args.map((arg) => templateOf(resolvePath(arg, earlier.cwd)))
  const isNamed = paths.some((path) => isWithin(path, directory) || isWithin(directory, path))
  if (call?.name.endsWith(' clone')) {
    const source = call.operands[0] && textOf(resolvePath(call.operands[0], call.globals.directory))
    return later.succeeded(earlier) === 'yes' || (isNamed && source !== undefined && git.workspace!.exists(source))
  }
  return (
    isNamed &&
    (/^(mkdir|cp|mv|git init|git worktree add)$/.test(call?.name ?? earlier.program ?? '') ||
      later.succeeded(earlier) === 'yes')
  )
}

/** Whether the call runs in a work tree that is not there yet, which can hold no work older than the script. */
export function isInNewWorkTree(call: Call, git: GitContext): boolean {
  const directory = textOf(call.globals.directory)
  if (directory === undefined) return isFromMktemp(call.globals.directory, call, git)
  if (!git.workspace || git.workspace.exists(directory)) return false
  if (!git.repositoryOf(call)) return true
  // A new folder inside a repository belongs to that repository, unless it is a worktree.
  const makers = git.history.recentBefore(call.invocation).filter(({ program }) => program !== 'cd')
  return (
    makers.length === 0 ||
    makers.some((earlier) => earlier.program === 'git' && git.callsOf(earlier)[0]?.name === 'git worktree add')
  )
}
