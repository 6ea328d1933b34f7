import type { Commit, Survivors } from '../git/workspace.ts'
import { recordsOf } from './git.ts'
import type { Git } from './reader.ts'

/** How far the search for a copy of a change goes. */
const MAX_COMMITS = 500
const MAX_PATHS = 100
const MAX_BASES = 3

/** No path in a repository starts with it. */
const COMMIT_MARK = '/'

/** Without context lines, a change keeps its identity when the lines around it change. */
const PATCH = [
  '--patch',
  '--unified=0',
  '--no-color',
  '--no-renames',
  '--full-index',
  '--src-prefix=a/',
  '--dst-prefix=b/',
]

/** The names come from the command, and must not be read as options. */
const isRevision = (name: string): boolean => /^[^-^]/.test(name)

/** Reads an id, a space and a subject. */
export function commitOfLine(line: string): Commit {
  const space = line.indexOf(' ')
  return { id: line.slice(0, space), subject: line.slice(space + 1) }
}

const revisionsIn = ({ kept }: Survivors): string[] =>
  kept.map((revision) => revision.split('..').at(-1)!).filter(isRevision)

const NAMESPACES = { 'refs/heads/': '--branches', 'refs/remotes/': '--remotes', 'refs/tags/': '--tags' }

/** The survivors as arguments of `git rev-list`, where an `--exclude` holds for the next namespace only. */
function argumentsFor(survivors: Survivors): string[] {
  // A remote's HEAD only repeats one of its branches, which may be among the dropped.
  const dropped = [...survivors.dropped, 'refs/remotes/*/HEAD']
  const refs = Object.entries(NAMESPACES).flatMap(([prefix, option]) => [
    ...dropped.flatMap((ref) => (ref.startsWith(prefix) ? `--exclude=${ref.slice(prefix.length)}` : [])),
    option,
  ])
  return [...revisionsIn(survivors), ...refs]
}

export function unreached(git: Git, refs: readonly string[], survivors: Survivors): string[] {
  const args = ['log', '--ignore-missing', '--no-color', '--decorate=full', '--format=%D']
  const decorations = git([...args, ...refs.filter(isRevision), '--not', ...argumentsFor(survivors), '--'])
  const names = new Set(decorations?.toString().split(/,?\s/))
  return refs.filter((ref) => names.has(ref))
}

export function commitsBeyond(git: Git, tip: string, others: readonly string[]): Commit[] {
  const revisions = [tip, ...others.map((other) => `^${other}`), ''].join('\n')
  const args = ['log', '--ignore-missing', '--no-merges', '--format=%H %s', '--stdin', '--']
  return recordsOf(git(args, Buffer.from(revisions)), '\n').map(commitOfLine)
}

export function commitsOnlyIn(git: Git, tip: string, survivors: Survivors): Commit[] {
  if (!isRevision(tip)) return []
  const revisions = revisionsIn(survivors)
  const staying = argumentsFor(survivors)
  const log = (...args: string[]) => git(['log', '--ignore-missing', '--no-merges', '--no-color', ...args])

  const range = [tip, '--not', ...staying, '--']
  const records = recordsOf(
    log(
      '--name-only',
      '--root',
      '--no-relative',
      '--ignore-submodules=none',
      '-z',
      `--format=${COMMIT_MARK}%H %s`,
      ...range,
    ),
  )
  const isCommit = (record: string) => record.startsWith(COMMIT_MARK)
  // An empty commit, which no path follows, holds no work.
  const commits = records
    .filter((record, at) => isCommit(record) && !isCommit(records[at + 1] ?? COMMIT_MARK))
    .map((record) => commitOfLine(record.slice(COMMIT_MARK.length)))
  if (commits.length === 0 || commits.length > MAX_COMMITS) return commits

  // A line end stands between a commit and its first path.
  const names = records.filter((record) => !isCommit(record)).map((record) => record.replace(/^\n/, ''))
  const paths = [...new Set(names)].slice(0, MAX_PATHS)
  const search = [`--max-count=${MAX_COMMITS}`, '--full-history', '--full-diff', `^${tip}`, ...staying]
  const pathspecs = paths.map((path) => `:(literal)${path}`)
  const elsewhere = new Set(patchIds(git, log(...PATCH, '--format=commit %H', ...search, '--', ...pathspecs)).values())
  if (elsewhere.size === 0) return commits

  // A branch that was pushed in part was still squashed from where it left the branch that it went into.
  const forks = [staying, revisions.slice(0, 1)].flatMap((others) => {
    const marked = recordsOf(git(['rev-list', '--ignore-missing', '--boundary', tip, '--not', ...others, '--']), '\n')
    return marked.flatMap((line) => (line.startsWith('-') ? line.slice(1) : [])).slice(0, MAX_BASES)
  })
  const squashes = [...new Set(forks)].flatMap((base) => [
    ...patchIds(git, git(['diff-tree', ...PATCH, base, tip, '--'])).values(),
  ])
  if (squashes.some((id) => elsewhere.has(id))) return []

  const own = patchIds(git, log(...PATCH, '--format=commit %H', ...range))
  return commits.filter(({ id }) => !elsewhere.has(own.get(id) ?? ''))
}

/** The identity of each patch, by its commit. */
function patchIds(git: Git, patches: Buffer | undefined): Map<string, string> {
  const lines = patches?.length ? recordsOf(git(['patch-id', '--stable'], patches), '\n') : []
  return new Map(lines.map((line) => line.split(' ').reverse() as [string, string]))
}
