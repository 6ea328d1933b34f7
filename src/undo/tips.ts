import { commonDirectory } from '../repo/discover.ts'
import { linkStatOf, statOf } from '../repo/files.ts'
import { recordsOf } from '../repo/git.ts'
import { type SavedStash, type Tips, tipsOf } from './snapshot.ts'
import type { SnapshotStore } from './store.ts'
import { stampOf, type WorkTree } from './work-tree.ts'

const fs = process.getBuiltinModule('node:fs')

const MAX_PACK_BYTES = 50 * 1024 * 1024
const MAX_PACK_MS = 1000
/** Each pack holds only what the ones before it lack. Past this many, one new pack takes their place. */
const MAX_PACKS = 32

interface Refs extends Pick<Tips, 'branches' | 'stashes'> {
  readonly remoteTips: readonly string[]
}

function readRefs(tree: WorkTree, timeoutMs?: number): Refs {
  const list = (...args: string[]) => recordsOf(tree.git(args, { timeoutMs }), '\n').map(splitAtSpace)
  const refs = list('for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes', 'refs/stash')
  const under = (prefix: string) =>
    refs.flatMap(([id, ref]) => (ref.startsWith(prefix) ? [[ref.slice(prefix.length), id] as const] : []))
  const stashLog = under('refs/stash').length > 0 ? list('log', '-g', '--format=%H %gs', 'refs/stash', '--') : []
  return {
    branches: under('refs/heads/'),
    stashes: stashLog.map(([id, subject]): SavedStash => ({ id, subject })),
    remoteTips: under('refs/remotes/').map(([, id]) => id),
  }
}

const splitAtSpace = (line: string) => [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' ') + 1)] as const

/** Git moves a branch by renaming a file into its folder, which changes the folder's stamp. */
export function refsStamp({ layout }: WorkTree): string | undefined {
  const common = commonDirectory(layout)
  const foldersFrom = (path: string): string[] => [
    path,
    ...fs
      .readdirSync(path, { withFileTypes: true })
      .flatMap((entry) => (entry.isDirectory() ? foldersFrom(`${path}/${entry.name}`) : [])),
  ]
  const heads = `${common}/refs/heads`
  const files = ['packed-refs', 'logs/refs/stash', 'reftable/tables.list'].map((name) => `${common}/${name}`)
  return stampOf([...files, ...(statOf(heads)?.isDirectory() ? foldersFrom(heads) : [])].map(linkStatOf))
}

/** The tips, with a copy of the commits that no remote has: `git gc` or the removal of `.git` would take those too. */
export function captureTips(
  tree: WorkTree,
  store: SnapshotStore,
  head: string | undefined,
  previous: Tips | undefined,
  timeoutMs: number,
): Tips {
  const stamp = refsStamp(tree)
  if (stamp !== undefined && stamp === previous?.stamp && head === previous.head) return previous
  const { remoteTips, ...refs } = readRefs(tree, timeoutMs)
  const tips = { head, ...refs, stamp }
  const published = new Set(remoteTips)
  const unpublished = tipsOf(tips).filter((id) => !published.has(id))
  if (unpublished.length === 0) return { ...tips, packs: [] }

  // Git refuses to leave out a commit that it no longer has, as after a fresh clone.
  const base = previous && previous.packs.length < MAX_PACKS && tree.has(tipsOf(previous)) ? previous : undefined
  const earlier = { ...tips, packs: base?.packs ?? [], lacksCommits: base?.lacksCommits }
  const packed = new Set(base ? tipsOf(base) : [])
  const wanted = unpublished.filter((id) => !packed.has(id))
  if (wanted.length === 0) return earlier
  try {
    const revisions = [...wanted, ...[...published, ...packed].map((id) => `^${id}`)]
    const limits = { maxBytes: MAX_PACK_BYTES, timeoutMs: Math.min(timeoutMs, MAX_PACK_MS) }
    const pack = tree.git(['pack-objects', '--revs', '--stdout', '--quiet'], {
      ...limits,
      input: `${revisions.join('\n')}\n`,
    })
    return { ...earlier, packs: [...earlier.packs, store.put(pack, tree.hashName())] }
  } catch {
    return { ...earlier, lacksCommits: true }
  }
}
