/** Where git would look for its repository. The paths are absolute and normalised. */
export interface Location {
  readonly directory: string
  readonly gitDir?: string
  readonly workTree?: string
}

/** The key's section and name are in lower case, as `git config --list` prints them. */
export interface Setting<Text = string> {
  readonly key: string
  readonly value: Text
}

export type FileKind = 'file' | 'directory' | 'link'

/** All that the guard knows of the disk. Each method is called only when a rule needs its answer. */
export interface Workspace {
  /** The text of a regular file of modest size. */
  readFile(path: string): string | undefined
  /** The same for a search: larger files too, and a NUL for one that is binary or too large. */
  scannableText(path: string): string | undefined
  exists(path: string): boolean
  /** What is at a path, without following a link at its end. */
  kindOf(path: string): FileKind | undefined
  /** Text that changes whenever the file does. */
  stampOf(path: string): string
  /** The names in a directory. Throws `UnavailableFact` once an inspection has listed too many. */
  namesIn(directory: string): readonly string[]
  /** A normalised path with the links in it resolved. */
  realPath(path: string): string
  /** Whether the environment has a variable. Its value is never asked for. */
  hasVariable(name: string): boolean
  /** The system's folders for temporary files, with links resolved. */
  temporaryFolders(): readonly string[]
  repositoryAt(location: Location): Repository | undefined
  /** The settings `section.*.name` that apply at a location, weakest first. */
  settings(location: Location, section: string, name: string): readonly Setting[]
  /** The files that those come from, whether or not they exist. */
  settingFiles(location: Location): readonly string[]
  /** The settings that a file with this text would give. */
  settingsIn(text: string): readonly Setting[]
  /** What a name stands for in gh's own settings. */
  ghAlias(name: string): string | undefined
}

/** A file that differs from `HEAD`. A deletion is not one: undoing it loses nothing. */
export interface Change {
  /** From the root of the work tree. That of a nested repository ends in `/`. */
  readonly path: string
  readonly staged: boolean
  readonly unstaged: boolean
  readonly untracked: boolean
  /** It is in the index and in no commit, so unstaging it leaves it untracked. */
  readonly added?: boolean
  /** The id of its staged content. */
  readonly stagedBlob?: string
  /** It is unmerged, and counts as both staged and unstaged. */
  readonly conflicted?: boolean
  /** `git add -N` has put its name in the index, without its content. */
  readonly intended?: boolean
  /** It is marked assume-unchanged, so `git add`, `commit` and `stash` pass over it. */
  readonly hidden?: boolean
  /** The command that is being judged writes it, so the disk does not show its content yet. */
  readonly pending?: boolean
}

/** A tracked file that is missing from the work tree, or also from the index. */
export interface Deletion {
  readonly path: string
  readonly staged: boolean
}

/** The commits that stay reachable: those of all branches, remote-tracking branches and tags, with two amendments. */
export interface Survivors {
  /** Full names of the refs that do not count. */
  readonly dropped: readonly string[]
  /** Revisions that count too. */
  readonly kept: readonly string[]
}

export interface Commit {
  readonly id: string
  readonly subject: string
}

/** Lines that a change adds to a file, or a NUL for binary content. */
export interface Addition {
  readonly path: string
  /** No file had this name before. */
  readonly isNew: boolean
  /** The number of the first. */
  readonly line: number
  readonly text: string
}

export interface UnpushedCommit {
  readonly id: string
  readonly parent: string | undefined
  readonly message: string
  readonly additions: readonly Addition[]
}

export interface Stash {
  readonly subject: string
  readonly id: string
}

export interface Hook {
  readonly name: string
  /** Absent for one that is a setting. */
  readonly path?: string
  /** Its path and its text, either of which may name the tool that installed it. */
  readonly source: string
  /** It is a `hook.*.command` in the settings, on which `core.hooksPath` has no effect. */
  readonly configured?: boolean
}

export interface CleanRequest {
  readonly directory: string
  /** Options of `git clean` that choose files, such as `-d`. */
  readonly options: readonly string[]
  readonly pathspecs: readonly string[]
}

/** Any method may throw `UnavailableFact`. */
export interface Repository {
  /** The top of the work tree, with links resolved. */
  readonly root: string
  readonly gitDir: string
  /** A directory with its links resolved, so that it can be compared with `root`. */
  realPath(directory: string): string
  /** Absent when the head is detached. */
  currentBranch(): string | undefined
  branches(): readonly string[]
  /** The id of the commit that a revision names. */
  commitOf(revision: string): string | undefined
  recentSubjects(): readonly string[]
  /** The full names of the refs under a prefix such as `refs/remotes/origin`. */
  refsUnder(prefix: string): readonly string[]
  /** The branch that `refs/remotes/REMOTE/HEAD` names. */
  defaultBranchOf(remote: string): string | undefined
  /** The commits at which a ref has stood, the latest first. */
  reflogOf(ref: string): readonly string[]
  /** The latest move of a remote-tracking branch was a push from this repository, and not a fetch. */
  wasPushedFromHere(ref: string): boolean
  mergeBase(one: string, other: string): string | undefined
  /** A merge, rebase, cherry-pick, revert or `git am` has stopped half-way. */
  isMidOperation(): boolean
  /** Git knows whom to name as the author of a commit. */
  hasIdentity(): boolean
  changes(): readonly Change[]
  deletions(): readonly Deletion[]
  /** Ignored files, and wholly ignored directories with a `/` at the end. */
  ignored(): readonly string[]
  /** The files marked assume-unchanged, in which `git status` sees no edit. */
  assumedUnchanged(): readonly Change[]
  /** Those of `changes` with content that neither a recent commit nor one of `stashes` holds. */
  unsaved(changes: readonly Change[], stashes: () => readonly Stash[]): readonly Change[]
  /** For a path that ends in `/`, whether any file under it is tracked. */
  tracks(path: string): boolean
  /** The files that `to` adds or changes. */
  changedFiles(from: string, to: string): readonly string[]
  addedFiles(from: string, to: string): readonly string[]
  /** What a git command that only lists prints in a directory. The caller vouches for the arguments. */
  listing(args: readonly string[], directory: string): string | undefined
  /** What `git clean` would remove, as it would print it: a directory ends in `/`. */
  cleanable(request: CleanRequest): readonly string[]
  /** The newest first. */
  stashes(): readonly Stash[]
  stashedFiles(stash: Stash): readonly string[]
  /** The work tree already holds everything in the stash. */
  holds(stash: Stash): boolean
  /** Recent commits hold every file in the stash. */
  hasCommitted(stash: Stash): boolean
  /** The commits of `tip` that no survivor reaches, less those that were squashed or copied onto one. */
  commitsOnlyIn(tip: string, survivors: Survivors): readonly Commit[]
  /** Those of `refs` that no survivor reaches. One process serves any number. */
  unreached(refs: readonly string[], survivors: Survivors): readonly string[]
  /** The commits of `tip` that none of `others` reaches. */
  commitsBeyond(tip: string, others: readonly string[]): readonly Commit[]
  stagedAdditions(): readonly Addition[]
  /** What `git diff ...args` shows as added. Its pathspecs count from `directory`. */
  diffAdditions(args: readonly string[], directory: string): readonly Addition[]
  stashedAdditions(stash: Stash): readonly Addition[]
  /** The commits of `revisions` that no remote-tracking branch reaches, the newest first. */
  unpushedCommits(revisions: readonly string[]): readonly UnpushedCommit[]
  /** Those of `texts` that a commit holds in one of `paths`, or anywhere when there are none. */
  textsHeldBy(commit: string, texts: readonly string[], paths: readonly string[]): readonly string[]
  hooksDirectory(): string
  /** The hooks of that name that are installed and would do something. */
  hooks(name: string): readonly Hook[]
  /** Absolute paths of those that are checked out. */
  submodules(): readonly string[]
  /** Absolute paths of the linked worktrees. */
  worktrees(): readonly string[]
}

/** Git is missing, failed or took too long. What that means is for each rule to decide. */
export class UnavailableFact extends Error {}

/** The result of `find`, or of `otherwise` when a fact that it needs cannot be had. */
export function withFacts<Result>(find: () => Result, otherwise: (cause: string) => Result): Result {
  try {
    return find()
  } catch (error) {
    if (error instanceof UnavailableFact) return otherwise(error.message)
    throw error
  }
}

/** The result of `find`, or nothing when a fact that it needs cannot be had. */
export function ifAvailable<Result>(find: () => Result): Result | undefined {
  return withFacts(find, () => undefined)
}
