import { normalizePath } from '../analysis/path.ts'
import type { Change, CleanRequest, Commit, Hook, Repository, Stash } from '../git/workspace.ts'
import { commonDirectory, type Layout } from './discover.ts'
import { readText, realPath, statOf } from './files.ts'
import { GitSettings, homeDirectory } from './git-settings.ts'
import { recordsOf } from './git.ts'
import { configuredHooks, hookInDirectory } from './hooks.ts'
import { commitOfLine, commitsOnlyIn, type Git } from './lost-commits.ts'
import type { GitReader } from './reader.ts'
import { RefFiles, UNSETTLED } from './ref-files.ts'

const RECENT_COMMITS = 20

const ABBREVIATED_ID = /^[0-9a-f]{7,}$/

/** A record of `git status --porcelain=v2`: ordinary, unmerged or untracked. */
const STATUS = /^(?:1 (.)(.) (.)\S* (?:\S+ ){5}|(u) (?:\S+ ){9}|\? )(.*)$/s

/** A repository on disk, as it is during one inspection. */
export class DiskRepository implements Repository {
  readonly root: string
  readonly gitDir: string
  readonly settings: GitSettings
  readonly realPath = realPath
  readonly #layout: Layout
  readonly #reader: GitReader
  readonly #git: Git = (args, input) => this.#run(args, this.root, input)
  #refFiles: RefFiles | undefined
  #tracked: ReadonlySet<string> | undefined
  #changes: readonly Change[] | undefined

  constructor(layout: Layout, reader: GitReader) {
    this.root = layout.root
    this.gitDir = layout.gitDir
    this.settings = new GitSettings(layout, reader)
    this.#layout = layout
    this.#reader = reader
  }

  currentBranch(): string | undefined {
    const branch = /^ref: refs\/heads\/(.*)/.exec(readText(`${this.gitDir}/HEAD`) ?? '')?.[1]
    // With the reftable format, the file holds only this placeholder.
    return branch === '.invalid' ? this.#lines('symbolic-ref', '--quiet', '--short', 'HEAD')[0] : branch
  }

  branches(): readonly string[] {
    return this.#lines('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads')
  }

  commitOf(revision: string): string | undefined {
    const inFiles = this.#refs().commitOf(revision)
    if (inFiles !== UNSETTLED) return inFiles
    // Unlike `rev-parse`, this takes the name as data, and has a quiet answer for every bad one.
    const answer = this.#git(['cat-file', '--batch-check=%(objectname)'], Buffer.from(`${revision}^{commit}\n`))
    return /^([0-9a-f]+)\n$/.exec(answer?.toString() ?? '')?.[1]
  }

  recentSubjects(): readonly string[] {
    return this.#lines(
      'log',
      '--ignore-missing',
      '--no-merges',
      `--max-count=${RECENT_COMMITS}`,
      '--format=%s',
      'HEAD',
      '--',
    )
  }

  changes(): readonly Change[] {
    if (this.root === this.gitDir) return []
    const args = ['status', '--porcelain=v2', '-z', '--untracked-files=all', '--no-renames']
    return (this.#changes ??= recordsOf(this.#git(args)).flatMap(changeOf))
  }

  tracks(path: string): boolean {
    return (this.#tracked ??= new Set(recordsOf(this.#git(['ls-files', '-z'])))).has(path)
  }

  changedFiles(from: string, to: string): readonly string[] {
    const [older, newer] = [this.commitOf(from), this.commitOf(to)]
    if (older === undefined || newer === undefined || older === newer) return []
    return recordsOf(this.#git(['diff-tree', '-r', '-z', '--name-only', '--diff-filter=d', older, newer]))
  }

  cleanable({ directory, options, pathspecs }: CleanRequest): readonly string[] {
    const args = ['clean', '--dry-run', ...options, '--', ...pathspecs]
    const lines = recordsOf(this.#run(args, directory), '\n')
    return lines.flatMap((line) => /^Would remove (.*)/.exec(line)?.[1] ?? []).map(unquotePath)
  }

  stashes(): readonly Stash[] {
    const common = commonDirectory(this.#layout)
    if (!statOf(`${common}/logs/refs/stash`) && !statOf(`${common}/reftable`)) return []
    return this.#lines('log', '--ignore-missing', '--walk-reflogs', '--format=%H %gs', 'refs/stash', '--').map(
      commitOfLine,
    )
  }

  stashedFiles(stash: Stash): readonly string[] {
    return this.changedFiles(`${stash.id}^`, stash.id)
  }

  holds({ id }: Stash): boolean {
    const patch = (...revisions: string[]) => this.#git(['diff-tree', '--binary', '--no-commit-id', ...revisions]) ?? []
    // A third parent holds the untracked files.
    const untracked = this.commitOf(`${id}^3`)
    const whole = Buffer.concat([patch(`${id}^`, id), untracked ? patch('--root', untracked) : []].flat())
    return whole.length > 0 && this.#git(['apply', '--reverse', '--check'], whole) !== undefined
  }

  commitsOnlyIn(tip: string, dropped: readonly string[], kept: readonly string[]): readonly Commit[] {
    const id = this.#refs().commitOf(tip)
    const isTip = (revision: string) =>
      typeof id === 'string' &&
      (ABBREVIATED_ID.test(revision) ? id.startsWith(revision) : this.#refs().commitOf(revision) === id)
    if (kept.some(isTip)) return []
    return commitsOnlyIn(this.#git, tip, dropped, kept)
  }

  hooksDirectory(): string {
    const path = this.settings.named('core', 'hookspath').at(-1)?.value
    if (path === undefined) return `${commonDirectory(this.#layout)}/hooks`
    return normalizePath(path.replace(/^~(?=\/|$)/, homeDirectory), this.root)
  }

  hooks(name: string): readonly Hook[] {
    return [...hookInDirectory(name, this.hooksDirectory(), this.root), ...configuredHooks(name, this.settings)]
  }

  submodules(): readonly string[] {
    if (!statOf(`${this.root}/.gitmodules`)) return []
    const args = ['config', '--null', '--file=.gitmodules', '--get-regexp', String.raw`^submodule\..*\.path$`]
    return recordsOf(this.#git(args))
      .map((record) => realPath(normalizePath(record.slice(record.indexOf('\n') + 1), this.root)))
      .filter((path) => path.startsWith(`${this.root}/`) && statOf(`${path}/.git`))
  }

  #refs(): RefFiles {
    return (this.#refFiles ??= new RefFiles(this.#layout))
  }

  #run(args: readonly string[], cwd: string, input?: Uint8Array): Buffer | undefined {
    return this.#reader.bytes(args, { cwd, env: this.#layout.env, input, driverKeys: () => this.settings.driverKeys() })
  }

  #lines(...args: string[]): string[] {
    return recordsOf(this.#git(args), '\n')
  }
}

function changeOf(record: string): Change[] {
  const [, index, workTree, submodule, unmerged, path] = STATUS.exec(record) ?? []
  if (path === undefined || submodule === 'S') return []
  // Taking one side of a conflict is how it is resolved, so only what throws away the whole merge counts.
  if (unmerged) return [{ path, staged: true, unstaged: false, untracked: false }]
  if (index === undefined) return [{ path, staged: false, unstaged: false, untracked: true }]
  const staged = !'.D'.includes(index)
  const unstaged = !'.D'.includes(workTree!)
  return staged || unstaged ? [{ path, staged, unstaged, untracked: false, added: index === 'A' }] : []
}

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' }

/** `git clean` has no `-z`, and writes an unusual name as a C string of bytes. */
function unquotePath(path: string): string {
  if (!path.startsWith('"')) return path
  const bytes = Buffer.from(path.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    )
  return Buffer.from(bytes, 'latin1').toString()
}
