import type { Change, Repository, Stash } from '../git/workspace.ts'
import { blobId, hashOf } from './digest.ts'
import { linkStatOf, readBytes, withUnixLineEnds } from './files.ts'
import { recordsOf } from './git.ts'
import type { Git } from './reader.ts'

/** What is read for one question. Any further file counts as unsaved. */
const MAX_HASHED_FILES = 2000
const MAX_HASHED_BYTES = 32 * 1024 * 1024

/** How far back the search for a file's content goes. */
const MAX_COMMITS = 500

/** The ids of one version of a file: as it is, and as git stores it where it converts line ends. */
type Version = readonly string[]

const UNREAD: Version = []

export function unsaved(git: Git, repository: Repository, changes: readonly Change[], stashes: () => readonly Stash[]) {
  const versionsOnDisk = versionReader(repository)
  const versions = changes.map(({ path, stagedBlob, pending }) =>
    pending ? [UNREAD] : [...versionsOnDisk(path), ...(stagedBlob ? [[stagedBlob]] : [])],
  )
  const allAmong = (ids: ReadonlySet<string>) => (file: readonly Version[]) =>
    file.every((version) => version.some((id) => ids.has(id)))

  // New work is in no object at all, which is far quicker to learn than whether a commit holds an object.
  const staged = new Set(changes.flatMap(({ stagedBlob }) => stagedBlob ?? []))
  const stored = new Set([
    ...staged,
    ...existing(
      git,
      versions.flat(2).filter((id) => !staged.has(id)),
    ),
  ])
  const candidates = versions.filter((file) => file.length > 0 && allAmong(stored)(file))
  const isSaved = allAmong(candidates.length > 0 ? savedBlobs(git, repository, stashes()) : new Set())
  return changes.filter((_, index) => !isSaved(versions[index]!))
}

/** Gives a function for the version of a file in the work tree. A missing or empty file has none to lose. */
function versionReader(repository: Repository): (path: string) => Version[] {
  let [files, bytes] = [0, 0]
  const hash = hashOf(repository.commitOf('HEAD') ?? '')

  return (path) => {
    if (++files > MAX_HASHED_FILES) return [UNREAD]
    const absolute = `${repository.root}/${path}`
    const stats = linkStatOf(absolute)
    if (!stats || (stats.size === 0 && !stats.isDirectory())) return []
    const content = bytes + stats.size > MAX_HASHED_BYTES ? undefined : readBytes(absolute)
    if (!content) return [UNREAD]
    bytes += stats.size
    const forms = content.includes('\r\n') ? [content, withUnixLineEnds(content)] : [content]
    return [forms.map((form) => blobId(form, hash))]
  }
}

function existing(git: Git, ids: readonly string[]): string[] {
  if (ids.length === 0) return []
  const answers = git(['cat-file', '--batch-check=%(objectname)'], Buffer.from(`${ids.join('\n')}\n`))
  return recordsOf(answers, '\n').filter((line) => !line.endsWith(' missing'))
}

function savedBlobs(git: Git, repository: Repository, stashes: readonly Stash[]): ReadonlySet<string> {
  // AUTO_MERGE is the tree that a stopped merge or `stash pop` left, conflict markers and all. Git can make it again.
  const isStashStopped = stashes.length > 0 && repository.changes().some(({ conflicted }) => conflicted)
  const repeatable = repository.isMidOperation() || isStashStopped ? ['AUTO_MERGE'] : []
  const tips = ['HEAD', 'MERGE_HEAD', 'CHERRY_PICK_HEAD', ...repeatable, ...stashes.map(({ id }) => id)]
  const options = [
    '--objects',
    '--no-object-names',
    '--ignore-missing',
    '--missing=allow-any',
    `--max-count=${MAX_COMMITS}`,
  ]
  return new Set(recordsOf(git(['rev-list', ...options, ...tips, '--branches', '--remotes', '--tags', '--']), '\n'))
}

export function isCommitted(git: Git, repository: Repository, { id }: Stash): boolean {
  // The second parent holds the index, and a third the untracked files.
  const untracked = repository.commitOf(`${id}^3`)
  const ranges = [[`${id}^`, id], [`${id}^`, `${id}^2`], ...(untracked ? [['--root', untracked]] : [])]
  const lines = ranges.flatMap((range) => recordsOf(git(['diff-tree', '-r', '--no-commit-id', ...range]), '\n'))
  const blobs = lines.map((line) => line.split(' ')[3]!).filter((blob) => /[^0]/.test(blob))
  const saved = savedBlobs(git, repository, [])
  return lines.length > 0 && blobs.every((blob) => saved.has(blob))
}

export function isInWorkTree(git: Git, repository: Repository, { id }: Stash): boolean {
  const patch = (...args: string[]) => git(['diff-tree', '--binary', '--no-commit-id', ...args]) ?? []
  // A third parent holds the untracked files.
  const untracked = repository.commitOf(`${id}^3`)
  const whole = Buffer.concat([patch(`${id}^`, id), untracked ? patch('--root', untracked) : []].flat())
  if (whole.length === 0) return true
  const isApplied = (...options: string[]) => git(['apply', '--reverse', '--check', ...options], whole) !== undefined
  if (isApplied()) return true
  const merged = mergedByHand(git, repository, id)
  return merged.length > 0 && isApplied('-C1', ...merged.map((path) => `--exclude=${path.replace(/[*?[\\]/g, '\\$&')}`))
}

/** The files in which applying a stash met a conflict, unless the stash's side has been thrown away since. */
function mergedByHand(git: Git, repository: Repository, stash: string): string[] {
  // The index remembers the sides of a conflict after it is resolved: 2 is ours and 3 is the stash's.
  const entries = recordsOf(git(['ls-files', '-z', '--unmerged', '--resolve-undo'])).map((record) =>
    /^\d+ (\w+) (\d)\t(.*)/s.exec(record)!,
  )
  const sides = (stage: string) => new Map(entries.flatMap(([, id, n, path]) => (n === stage ? [[path!, id!]] : [])))
  const [ours, theirs] = [sides('2'), sides('3')]
  const stashed = new Set(
    existing(
      git,
      [...theirs.keys()].map((path) => `${stash}:${path}`),
    ),
  )
  const versionsOnDisk = versionReader(repository)
  const isOurs = (path: string) => versionsOnDisk(path).every((version) => version.includes(ours.get(path)!))
  return [...theirs].flatMap(([path, id]) => (stashed.has(id) && !isOurs(path) ? path : []))
}
