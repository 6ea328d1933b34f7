import { templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { branchBefore, checkoutOperands } from '../checkout.ts'
import { refspecsOf } from '../push.ts'
import { replayer } from '../state-before.ts'
import type { GitContext } from '../git-context.ts'

/** More would not fit on a command line, and would make a long script quadratic. */
const MAX_REMEMBERED = 100

/** What a script has done to refs so far. */
export interface Refs {
  /** Revisions that it has pushed, merged, tagged or branched from, whose commits therefore have a second home. */
  readonly saved: readonly string[]
  readonly deleted: readonly string[]
  /** The present name of each branch that it has renamed, by the name on disk. */
  readonly renamed: ReadonlyMap<string, string>
  /** Remote-tracking branches may have appeared. */
  readonly fetched: boolean
}

export const refsBefore = replayer<Refs>({
  initial: () => ({ saved: [], deleted: [], renamed: new Map(), fetched: false }),
  after(call, refs, _repository, git) {
    if (call.name === 'git fetch' || call.name === 'git pull') return { ...refs, fetched: true }
    if (call.is('git branch') && call.has('delete', 'force-delete')) {
      return { ...refs, deleted: [...refs.deleted, ...call.operands.map(templateOf)].slice(-MAX_REMEMBERED) }
    }
    if (call.is('git branch') && call.has('move', 'force-move') && call.operands.length === 2) {
      const [from, to] = call.operands.map(templateOf)
      const renamed = [...refs.renamed].slice(-MAX_REMEMBERED)
      const original = renamed.find(([, name]) => name === from)?.[0] ?? from!
      return { ...refs, renamed: new Map(renamed).set(original, to!) }
    }
    const saved = savedBy(call, git)
    if (saved.length === 0) return refs
    const branch = templateOf(branchBefore(call, git))
    const revisions = saved.map((revision) => (revision === 'HEAD' ? branch : revision))
    return { ...refs, saved: [...new Set([...refs.saved, ...revisions])].slice(-MAX_REMEMBERED) }
  },
})

function savedBy(call: Call, git: GitContext): readonly string[] {
  const operands = call.operands.map(templateOf)
  if (call.is('git push')) {
    if (call.has('all', 'branches', 'mirror')) return git.repositoryOf(call)?.branches() ?? []
    const sources = refspecsOf(call, git).map(({ source }) => templateOf(source))
    return sources.length > 0 || call.has('tags') ? sources.filter(Boolean) : ['HEAD']
  }
  if (call.name === 'git merge' || call.name === 'git cherry-pick') return operands
  if (call.is('git rebase')) return operands.slice(0, 1).filter((upstream) => !/^(HEAD|@)/.test(upstream))
  if (call.name === 'git branch' || call.name === 'git tag') {
    const creates =
      operands.length > 0 && !call.has('list', 'delete', 'verify', 'move', 'force-move', 'set-upstream-to')
    return creates ? [operands[1] ?? 'HEAD'] : []
  }
  if (call.is('git checkout') && call.has('create')) return [textOf(checkoutOperands(call, git).revision) ?? 'HEAD']
  return call.is('git switch') && call.has('create') ? [operands[0] ?? 'HEAD'] : []
}
