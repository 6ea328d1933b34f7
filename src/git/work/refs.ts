import { templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../call.ts'
import { branchBefore, checkoutOperands } from '../checkout.ts'
import { refspecsOf } from '../push.ts'
import { replayer } from '../replay.ts'
import type { Scene } from '../scene.ts'

/** More would not fit on a command line, and would make a long script quadratic. */
const MOST_REMEMBERED = 100

/** What a script has done to refs so far. */
export interface Refs {
  /** Revisions that it has pushed, merged, tagged or branched from, whose commits therefore have a second home. */
  readonly saved: readonly string[]
  readonly deleted: readonly string[]
  /** Remote-tracking branches may have appeared. */
  readonly fetched: boolean
}

export const refsBefore = replayer<Refs>({
  initial: () => ({ saved: [], deleted: [], fetched: false }),
  after(call, refs, _repository, scene) {
    if (call.name === 'git fetch' || call.name === 'git pull') return { ...refs, fetched: true }
    if (call.is('git branch') && call.has('delete', 'force-delete')) {
      return { ...refs, deleted: [...refs.deleted, ...call.operands.map(templateOf)].slice(-MOST_REMEMBERED) }
    }
    const saved = savedBy(call, scene)
    if (saved.length === 0) return refs
    const branch = templateOf(branchBefore(call, scene))
    const revisions = saved.map((revision) => (revision === 'HEAD' ? branch : revision))
    return { ...refs, saved: [...new Set([...refs.saved, ...revisions])].slice(-MOST_REMEMBERED) }
  },
})

function savedBy(call: Call, scene: Scene): readonly string[] {
  const operands = call.operands.map(templateOf)
  if (call.is('git push')) {
    if (call.has('all', 'branches', 'mirror')) return scene.repositoryOf(call)?.branches() ?? []
    const sources = refspecsOf(call, scene).map(({ source }) => templateOf(source))
    return sources.length > 0 || call.has('tags') ? sources.filter(Boolean) : ['HEAD']
  }
  if (call.name === 'git merge' || call.name === 'git cherry-pick') return operands
  if (call.name === 'git branch' || call.name === 'git tag') {
    const creates =
      operands.length > 0 && !call.has('list', 'delete', 'verify', 'move', 'force-move', 'set-upstream-to')
    return creates ? [operands[1] ?? 'HEAD'] : []
  }
  if (call.is('git checkout') && call.has('create')) return [textOf(checkoutOperands(call, scene).revision) ?? 'HEAD']
  return call.is('git switch') && call.has('create') ? [operands[0] ?? 'HEAD'] : []
}
