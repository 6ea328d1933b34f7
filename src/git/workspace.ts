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

/** All that the guard knows of the disk. Each method is called only when a rule needs its answer. */
export interface Workspace {
  /** The text of a regular file of modest size. */
  readFile(path: string): string | undefined
  exists(path: string): boolean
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

/** A file whose content no commit holds. A deletion is not one: undoing it loses nothing. */
export interface Change {
  /** From the root of the work tree. */
  readonly path: string
  readonly staged: boolean
  readonly unstaged: boolean
  readonly untracked: boolean
  /** It is in the index and in no commit, so unstaging it leaves it untracked. */
  readonly added?: boolean
}

export interface Commit {
  readonly id: string
  readonly subject: string
}

export interface Stash {
  readonly subject: string
  readonly id: string
}

export interface Hook {
  readonly name: string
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
  changes(): readonly Change[]
  tracks(path: string): boolean
  /** The files that `to` adds or changes. */
  changedFiles(from: string, to: string): readonly string[]
  /** What `git clean` would remove, as it would print it: a directory ends in `/`. */
  cleanable(request: CleanRequest): readonly string[]
  /** The newest first. */
  stashes(): readonly Stash[]
  stashedFiles(stash: Stash): readonly string[]
  /** The work tree already holds everything in the stash. */
  holds(stash: Stash): boolean
  /** The commits of `tip` whose changes would be on no ref, once `dropped` branches are gone and `kept` commits stay. */
  commitsOnlyIn(tip: string, dropped: readonly string[], kept: readonly string[]): readonly Commit[]
  hooksDirectory(): string
  /** The hooks of that name that are installed and would do something. */
  hooks(name: string): readonly Hook[]
  /** Absolute paths of those that are checked out. */
  submodules(): readonly string[]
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
