import { normalizePath, templateOf, UNKNOWN, type Value, valueOf } from '../../analysis/index.ts'
import { baseName } from '../../analysis/path.ts'
import { type Call, textOf } from '../call.ts'
import { checkoutOperands, isSwitching, type Switching } from '../checkout.ts'
import type { GitContext } from '../git-context.ts'

/** What a call does to the files of the work tree. */
export interface Overwrite {
  /** With none, it is the whole work tree. */
  readonly pathspecs: readonly Value[]
  /** The revision that the files come from, unless it is the index. */
  readonly source?: Value | undefined
  /** The index is overwritten as well as the work tree. */
  readonly index: boolean
  /** The changes that it leaves alone: new files that the source lacks, or edits that were never staged. */
  readonly spares?: 'added' | 'unstaged'
  /** It replaces a file whether or not git tracks it. */
  readonly untrackedToo?: boolean
  /** It gives up a merge or the like, and git refuses it when there is none. */
  readonly aborts?: boolean
}

const HEAD = valueOf('HEAD')
const HERE = valueOf('.')

const everything = (source: Value = HEAD): Overwrite => ({ pathspecs: [], source, index: true })

/** What the words of a call ask for, whatever the repository holds. */
export function overwriteOf(call: Call, git: GitContext): Overwrite | undefined {
  // With `--patch` git asks about each hunk, and only piped answers can agree.
  if (call.has('patch') && call.invocation.inheritsInput) return undefined
  if (isSwitching(call)) return bySwitch(call, git)
  if (call.is('git restore')) return byRestore(call)
  if (call.is('git checkout-index')) return byCheckoutIndex(call)
  if (call.is('git mv')) return call.has('force') ? byMove(call, git) : undefined
  if (call.is('git reset')) {
    const whole = everything(call.operands[0])
    return call.has('hard') ? whole : call.has('merge') ? { ...whole, spares: 'unstaged' } : undefined
  }
  if (call.is('git rm')) {
    const pathspecs = call.has('pathspec-from-file') ? [UNKNOWN] : call.operands
    return call.has('force') && !call.has('cached') && pathspecs.length > 0 ? { pathspecs, index: true } : undefined
  }
  // It ends with a hard reset, and only `--force` lets it start in a work tree that has edits.
  if (call.name === 'git filter-repo') return call.has('force', 'f') ? everything() : undefined
  if (call.is('git read-tree'))
    return call.has('reset') && call.has('update') ? everything(call.operands.at(-1)) : undefined
  if (!/^git (am|cherry-pick|merge|rebase|revert)$/.test(call.name) || !call.has('abort', 'skip')) return undefined
  return { ...everything(), aborts: true, ...(call.name !== 'git rebase' && { spares: 'unstaged' }) }
}

function bySwitch(call: Switching, git: GitContext): Overwrite | undefined {
  const { revision, paths } = checkoutOperands(call, git)
  const pathspecs = paths.length === 0 && (call as Call).has('patch') ? [valueOf(':/')] : paths
  if (pathspecs.length === 0) return (call as Call).has('force', 'discard-changes') ? everything(revision) : undefined
  const overlays = !call.parsed.options.findLast(({ name }) => name === 'overlay')?.negated
  return { pathspecs, source: revision, index: revision !== undefined, ...(overlays && { spares: 'added' }) }
}

function byRestore(call: Call<'git restore'>): Overwrite | undefined {
  const pathspecs = call.has('pathspec-from-file') ? [UNKNOWN] : call.operands
  const index = call.has('staged')
  if ((index && !call.has('worktree')) || (pathspecs.length === 0 && !call.has('patch'))) return undefined
  return { pathspecs, source: call.option('source')?.value ?? (index ? HEAD : undefined), index }
}

function byCheckoutIndex(call: Call<'git checkout-index'>): Overwrite | undefined {
  const pathspecs = call.has('stdin') ? [UNKNOWN] : call.has('all') ? [HERE] : call.operands
  return call.has('force') && !call.has('prefix', 'temp') && pathspecs.length > 0
    ? { pathspecs, index: false }
    : undefined
}

function byMove(call: Call<'git mv'>, { workspace }: GitContext): Overwrite | undefined {
  const [target, directory] = [textOf(call.operands.at(-1)), templateOf(call.globals.directory)]
  if (target === undefined || call.operands.length < 2) return undefined
  const isFolder = workspace?.kindOf(normalizePath(target, directory)) === 'directory'
  const names = isFolder
    ? call.operands.slice(0, -1).map((source) => `${target}/${baseName(templateOf(source))}`)
    : [target]
  return { pathspecs: names.map((name) => valueOf(`:(literal)${name}`)), index: true, untrackedToo: true }
}
