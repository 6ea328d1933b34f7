import { normalizePath } from '../analysis/path.ts'
import { expandHome, withParents } from '../git/paths.ts'
import {
  type Addition,
  type Change,
  type CleanRequest,
  type Commit,
  type Deletion,
  type Hook,
  ifAvailable,
  type Repository,
  type Stash,
  type Survivors,
  type UnpushedCommit,
} from '../git/workspace.ts'
import { commonDirectory, type Layout, linkedWorktrees } from './discover.ts'
import { readText, realPath, statOf } from './files.ts'
import { GitSettings } from './git-settings.ts'
import { recordsOf } from './git.ts'
import { configuredHooks, hookInDirectory } from './hooks.ts'
import { commitOfLine, commitsBeyond, commitsOnlyIn, unreached } from './lost-commits.ts'
import { additionsOf, textsHeldBy, unpushedCommits } from './outgoing.ts'
import { unquotePath } from './quoted-names.ts'
import type { Git, GitReader } from './reader.ts'
import { RefFiles, UNSETTLED } from './ref-files.ts'
import { isCommitted, isInWorkTree, unsaved } from './saved-content.ts'
import { assumedUnchanged, readStatus, type Status } from './status.ts'
import { homeDirectory } from './system.ts'

const RECENT_COMMITS = 20

const ABBREVIATED_ID = /^[0-9a-f]{7,}$/

/** Git keeps one of these while an operation waits for the user. */
const OPERATION_FILES = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'SQUASH_MSG', 'rebase-merge', 'rebase-apply']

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
  #status: Status | undefined
  #assumedUnchanged: readonly Change[] | undefined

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
    return this.refsUnder('refs/heads').map((ref) => ref.slice('refs/heads/'.length))
  }

  refsUnder(prefix: string): readonly string[] {
    return this.#lines('for-each-ref', '--format=%(refname)', '--', prefix)
  }

  defaultBranchOf(remote: string): string | undefined {
    const prefix = `refs/remotes/${remote}/`
    return this.#lines('for-each-ref', '--format=%(symref)', `${prefix}HEAD`)[0]?.slice(prefix.length)
  }

  reflogOf(ref: string): readonly string[] {
    return this.#refs().reflogOf(ref) ?? this.#lines('rev-list', '--ignore-missing', '--walk-reflogs', ref, '--')
  }

  wasPushedFromHere(ref: string): boolean {
    return (
      this.#lines('log', '--ignore-missing', '--walk-reflogs', '-1', '--format=%gs', ref, '--')[0] === 'update by push'
    )
  }

  mergeBase(one: string, other: string): string | undefined {
    const ids = [this.commitOf(one), this.commitOf(other)].filter((id) => id !== undefined)
    return ids.length === 2 ? this.#lines('merge-base', ...ids)[0] : undefined
  }

  isMidOperation(): boolean {
    return OPERATION_FILES.some((name) => statOf(`${this.gitDir}/${name}`))
  }

  hasIdentity(): boolean {
    return ifAvailable(() => this.#git(['var', 'GIT_COMMITTER_IDENT'])) !== undefined
  }

  commitOf(revision: string): string | undefined {
    const inFiles = this.#refs().commitOf(revision)
    if (inFiles !== UNSETTLED) return inFiles
    // Unlike `rev-parse`, this takes the name as data, and has a quiet answer for every bad one.
    const answer = this.#git(['cat-file', '--batch-check=%(objectname)'], Buffer.from(`${revision}^{commit}\n`))
    return /^([0-9a-f]+)\n$/.exec(answer?.toString() ?? '')?.[1]
  }

  recentSubjects(): readonly string[] {
    const options = ['--ignore-missing', '--no-merges', `--max-count=${RECENT_COMMITS}`, '--format=%s']
    return this.#lines('log', ...options, 'HEAD', '--')
  }

  changes(): readonly Change[] {
    return this.#readStatus().changes
  }

  deletions(): readonly Deletion[] {
    return this.#readStatus().deletions
  }

  ignored(): readonly string[] {
    return this.#readStatus().ignored
  }

  assumedUnchanged(): readonly Change[] {
    return (this.#assumedUnchanged ??= assumedUnchanged(this.#git, this.gitDir))
  }

  unsaved(changes: readonly Change[], stashes: () => readonly Stash[]): readonly Change[] {
    return unsaved(this.#git, this, changes, stashes)
  }

  tracks(path: string): boolean {
    return (this.#tracked ??= withParents(recordsOf(this.#git(['ls-files', '-z'])))).has(path)
  }

  changedFiles(from: string, to: string): readonly string[] {
    return this.#differing(from, to, 'd')
  }

  addedFiles(from: string, to: string): readonly string[] {
    return this.#differing(from, to, 'A')
  }

  listing(args: readonly string[], directory: string): string | undefined {
    return this.#runWithoutRefresh(args, directory)?.toString()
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

  holds(stash: Stash): boolean {
    return isInWorkTree(this.#git, this, stash)
  }

  hasCommitted(stash: Stash): boolean {
    return isCommitted(this.#git, this, stash)
  }

  commitsOnlyIn(tip: string, survivors: Survivors): readonly Commit[] {
    const id = this.#refs().commitOf(tip)
    const isTip = (revision: string) =>
      typeof id === 'string' &&
      (ABBREVIATED_ID.test(revision) ? id.startsWith(revision) : this.#refs().commitOf(revision) === id)
    return id === undefined || survivors.kept.some(isTip) ? [] : commitsOnlyIn(this.#git, tip, survivors)
  }

  unreached(refs: readonly string[], survivors: Survivors): readonly string[] {
    return unreached(this.#git, refs, survivors)
  }

  commitsBeyond(tip: string, others: readonly string[]): readonly Commit[] {
    return commitsBeyond(this.#git, tip, others)
  }

  stagedAdditions(): readonly Addition[] {
    return this.root === this.gitDir ? [] : additionsOf(this.#git, ['--cached'])
  }

  diffAdditions(args: readonly string[], directory: string): readonly Addition[] {
    return additionsOf((all) => this.#runWithoutRefresh(all, directory), args)
  }

  stashedAdditions({ id }: Stash): readonly Addition[] {
    return additionsOf(this.#git, [`${id}^`, id])
  }

  unpushedCommits(revisions: readonly string[]): readonly UnpushedCommit[] {
    return unpushedCommits(this.#git, revisions)
  }

  textsHeldBy(commit: string, texts: readonly string[], paths: readonly string[]): readonly string[] {
    return textsHeldBy(this.#git, commit, texts, paths)
  }

  hooksDirectory(): string {
    const path = this.settings.named('core', 'hookspath').at(-1)?.value
    if (path === undefined) return `${commonDirectory(this.#layout)}/hooks`
    return normalizePath(expandHome(path, homeDirectory), this.root)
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

  worktrees(): readonly string[] {
    return linkedWorktrees(this.#layout)
  }

  #readStatus(): Status {
    return (this.#status ??= readStatus(this.root === this.gitDir ? () => undefined : this.#git))
  }

  #differing(from: string, to: string, filter: string): readonly string[] {
    const [older, newer] = [this.commitOf(from), this.commitOf(to)]
    if (older === undefined || newer === undefined || older === newer) return []
    return recordsOf(this.#git(['diff-tree', '-r', '-z', '--name-only', `--diff-filter=${filter}`, older, newer]))
  }

  #refs(): RefFiles {
    return (this.#refFiles ??= new RefFiles(this.#layout))
  }

  #run(args: readonly string[], cwd: string, input?: Uint8Array): Buffer | undefined {
    return this.#reader.bytes(args, { cwd, env: this.#layout.env, input, driverKeys: () => this.settings.driverKeys() })
  }

  /** Otherwise `git diff` rewrites the index when a file's times have changed. */
  #runWithoutRefresh(args: readonly string[], cwd: string): Buffer | undefined {
    const env = { ...this.#layout.env, GIT_CONFIG_PARAMETERS: "'diff.autoRefreshIndex=false'" }
    return this.#reader.bytes(args, { cwd, env, driverKeys: () => this.settings.driverKeys() })
  }

  #lines(...args: string[]): string[] {
    return recordsOf(this.#git(args), '\n')
  }
}
