import { fullDigest } from '../digest.ts'
import { recordsOf } from '../git.ts'
import { readGit, type Checkout } from './checkout.ts'
import { ownOutputIn, readVersion } from './disk.ts'
import { hunksBetween } from './hunks.ts'
import { assertAffordable, objectHash, readBlobs, SUBMODULE_MODE, versionOf } from './objects.ts'
import { parseDiff, PATCH_OPTIONS, type DiffEntry, type ObjectRef } from './patch.ts'
import type { ChangedFile, ChangeRange, ChangeScope, Snapshot, Version } from './types.ts'

export interface CaptureOptions {
  /** Folders to leave out, relative to the root. */
  readonly excluded?: { readonly tracked: string; readonly untracked: string } | undefined
  /** An earlier reading of the change, whose stored versions need not be fetched again. */
  readonly earlier?: Snapshot | undefined
}

const without = (folder: string | undefined): string[] => (folder ? ['--', `:(top,literal,exclude)${folder}`] : [])

/** Reads a change with a fixed number of git processes, and writes nothing. */
export async function captureSnapshot(
  checkout: Checkout,
  { scope, base, includeUntracked }: ChangeRange,
  { excluded, earlier }: CaptureOptions = {},
): Promise<Snapshot> {
  const { head } = checkout
  const withUntracked = scope === 'worktree' && includeUntracked

  const [tracked, untracked] = await Promise.all([
    readTracked(checkout, scope, base, without(excluded?.tracked), earlier),
    withUntracked ? readUntracked(checkout, without(excluded?.untracked)) : new Map<string, Version>(),
  ])
  const files = merge(tracked, untracked).sort((a, b) => (a.path < b.path ? -1 : 1))
  return { id: snapshotId({ scope, base, head, files }), scope, base, head, files }
}

export function snapshotId({ scope, base, head, files }: Omit<Snapshot, 'id'>): string {
  return fullDigest([
    scope,
    base,
    head,
    files.map(({ path, oldPath, after }) => [path, oldPath, after?.id, after?.mode]),
  ])
}

async function readTracked(
  checkout: Checkout,
  scope: ChangeScope,
  base: string | null,
  pathspec: readonly string[],
  earlier: Snapshot | undefined,
) {
  const tree = base ?? objectHash(checkout, 'tree', 0).digest('hex')
  // Unlike `git diff`, these commands ignore the user's display settings and never rewrite the index.
  const [command, ...operands] = {
    worktree: ['diff-index', tree],
    staged: ['diff-index', '--cached', tree],
    commit: ['diff-tree', '-r', '--ignore-submodules=dirty', tree, checkout.head!],
  }[scope]
  const output = await readGit(checkout, [command!, ...PATCH_OPTIONS, ...operands, ...pathspec])
  const entries = parseDiff(output).filter(({ section }) => section !== undefined)

  const onDisk = scope === 'worktree' ? await readEdited(checkout, entries) : []
  // A file that git takes for unedited is missing from a sparse checkout, and differs on disk when it has a filter.
  const afters = entries.map(({ after }, index) =>
    /^0+$/.test(after?.id ?? '') || onDisk[index]?.id === after?.id ? onDisk[index] : undefined,
  )
  const stored = entries.flatMap(({ before, after }, index) => (afters[index] ? [before] : [before, after]))
  const known = new Map(
    earlier?.files.flatMap(({ before, after }) => [before, after]).map((version) => [version?.id, version]),
  )
  const ids = stored.flatMap((ref) => (ref && ref.mode !== SUBMODULE_MODE && !known.has(ref.id) ? [ref.id] : []))
  const blobs = await readBlobs(checkout, ids)

  function storedVersion(ref: ObjectRef | null): Version | null {
    if (ref === null) return null
    if (ref.mode === SUBMODULE_MODE) return { ...ref, opacity: 'submodule' }
    const blob = blobs.get(ref.id)
    return blob ? versionOf(blob, ref.mode) : { ...(known.get(ref.id) ?? { opacity: 'unreadable' }), ...ref }
  }

  return entries.map((entry, index) => {
    const after = afters[index] ?? storedVersion(entry.after)
    return changedFile(entry, storedVersion(entry.before), after, entry.section)
  })
}

function readEdited(checkout: Checkout, entries: readonly DiffEntry[]): Promise<(Version | null)[]> {
  return readEach(entries, ({ path, before, after, section }) => {
    if (after === null) return null
    const expected = { mode: after.mode, id: section?.afterId ?? before?.id }
    if (after.mode === SUBMODULE_MODE) return { mode: after.mode, id: expected.id ?? after.id, opacity: 'submodule' }
    return readVersion(checkout, path, expected)
  })
}

async function readUntracked(checkout: Checkout, pathspec: readonly string[]): Promise<Map<string, Version>> {
  const listing = await readGit(checkout, ['ls-files', '-z', '--others', '--exclude-standard', ...pathspec])
  const isOwnOutput = ownOutputIn(checkout)
  const paths = recordsOf(listing).filter((path) => !isOwnOutput(path))
  // Git lists a repository inside this one as a folder.
  const versions = await readEach(paths, (path) =>
    path.endsWith('/') ? { id: '', mode: SUBMODULE_MODE, opacity: 'submodule' } : readVersion(checkout, path),
  )
  return new Map(paths.map((path, index) => [path.replace(/\/$/, ''), versions[index]!]))
}

async function readEach<Item>(items: readonly Item[], read: (item: Item) => Promise<Version> | Version | null) {
  const versions: (Version | null)[] = []
  let total = 0
  for (const item of items) {
    const version = await read(item)
    assertAffordable((total += version?.text?.length ?? 0))
    versions.push(version)
  }
  return versions
}

/** An untracked file may be one that git calls deleted: still there after `git rm --cached`, or moved with `mv`. */
function merge(tracked: readonly ChangedFile[], untracked: ReadonlyMap<string, Version>): ChangedFile[] {
  const files = new Map(tracked.map((file) => [file.path, file]))
  const gone = tracked.filter(({ path, after }) => after === null && !untracked.has(path))
  const goneById = new Map(gone.map((file) => [file.before!.id, file]))

  for (const [path, after] of untracked) {
    const source = files.get(path) ?? goneById.get(after.id)
    // An empty new file has nothing to review, and is often the report that a shell is about to have written.
    if (after.text === '' && source?.path !== path) continue
    if (source) files.delete(source.path)
    if (source && source.path !== path) goneById.delete(after.id)
    if (source?.path === path && source.before?.id === after.id) continue
    files.set(path, changedFile({ path, oldPath: source?.oldPath ?? path }, source?.before ?? null, after))
  }
  return [...files.values()]
}

function changedFile(
  { path, oldPath }: Pick<ChangedFile, 'path' | 'oldPath'>,
  before: Version | null,
  after: Version | null,
  section?: DiffEntry['section'],
): ChangedFile {
  const file = { path, oldPath, status: statusOf(before, after, path !== oldPath), before, after }
  if (after?.opacity || (before?.opacity && !after)) return { ...file, hunks: [] }
  // Git's hunks serve only for the very texts that we hold. They are not when the file changed between its reading and
  // ours, and there are none for text that a `-diff` attribute passes off as binary.
  const fits = section && !section.split && !before?.opacity && (!after || section.afterId === after.id)
  const hunks = fits && section.hunks.length > 0 ? section.hunks : hunksBetween(before?.text ?? '', after?.text ?? '')
  return { ...file, hunks }
}

function statusOf(before: Version | null, after: Version | null, moved: boolean): ChangedFile['status'] {
  if (before === null) return 'added'
  if (after === null) return 'deleted'
  return moved ? 'renamed' : 'modified'
}
