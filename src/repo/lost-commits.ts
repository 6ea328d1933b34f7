import type { Commit } from '../git/workspace.ts'
import { recordsOf } from './git.ts'

export type Git = (args: readonly string[], input?: Uint8Array) => Buffer | undefined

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

/** The commits that only `tip` reaches, less those whose changes were squashed or copied onto a ref that stays. */
export function commitsOnlyIn(git: Git, tip: string, dropped: readonly string[], kept: readonly string[]): Commit[] {
  if (!isRevision(tip)) return []
  const revisions = kept.map((revision) => revision.split('..').at(-1)!).filter(isRevision)
  const staying = [...revisions, ...dropped.map((branch) => `--exclude=${branch}`), '--branches', '--remotes', '--tags']
  const log = (...args: string[]) => git(['log', '--ignore-missing', '--no-merges', '--no-color', ...args])

  const range = [tip, '--not', ...staying, '--']
  const records = recordsOf(log('--name-only', '-z', `--format=${COMMIT_MARK}%H %s`, ...range))
  const isCommit = (record: string) => record.startsWith(COMMIT_MARK)
  const commits = records.filter(isCommit).map((record) => commitOfLine(record.slice(COMMIT_MARK.length)))
  if (commits.length === 0 || commits.length > MAX_COMMITS) return commits

  // A line end stands between a commit and its first path.
  const names = records.filter((record) => !isCommit(record)).map((record) => record.replace(/^\n/, ''))
  const paths = [...new Set(names)].slice(0, MAX_PATHS)
  if (paths.length === 0) return commits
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
