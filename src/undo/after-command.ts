// Tells an agent that its command has destroyed work, which it would otherwise never learn.
import { linkStatOf } from '../repo/files.ts'
import { printable } from '../report/paint.ts'
import type { Message } from '../text/message.ts'
import { summaryOf } from './describe.ts'
import { lossesIn } from './losses.ts'
import type { RepositoryState } from './snapshot.ts'
import { defaultStoreFolder, SnapshotStore } from './store.ts'
import type { SnapshotResult } from './take.ts'
import { refsStamp } from './tips.ts'
import { stampOf, WorkTree } from './work-tree.ts'

/** Most commands leave the saved files and the refs alone, which shows without starting git. */
function isUntouched({ root, files, tips }: RepositoryState): boolean {
  const tree = WorkTree.at(root)
  if (!tree || tips.stamp === undefined || tips.stamp !== refsStamp(tree)) return false
  return files.every(
    ({ path, work, staged }) =>
      work?.stamp !== undefined &&
      work.stamp === stampOf([linkStatOf(`${root}/${path}`)]) &&
      (!staged || staged.id === work.id),
  )
}

/** What has been lost since a snapshot, if anything. `undoCommand` is how the user calls undo. */
export function lossNotice({ id, roots }: Pick<SnapshotResult, 'id' | 'roots'>, undoCommand: string) {
  const losses = roots.flatMap((root) => {
    const store = SnapshotStore.of(root, defaultStoreFolder())
    const [latest] = store.snapshots()
    // After another session's command, nobody can say whose doing a loss is.
    if (latest?.cause.id !== id || isUntouched(latest.state)) return []
    return [...lossesIn(store, { only: id })]
  })
  if (losses.length === 0) return undefined
  const taken = printable(summaryOf(losses))
  return {
    en: `This call removed work that existed nowhere else: ${taken}. If that was not meant, stop and tell the user that "${undoCommand}" brings it back.`,
    zh: `本次调用删除了别处没有的工作：${taken}。如果这不是本意，请停下并告知用户：可用“${undoCommand}”恢复。`,
  } satisfies Message
}
