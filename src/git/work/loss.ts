import type { Commit } from '../workspace.ts'

/** The arguments of a git command. */
export type GitWords = readonly string[]

/** Work that a call would leave with no home. */
export type Loss = {
  /** A command that keeps the work and leaves the call to do just what it would have done, if there is one. */
  readonly keep?: GitWords | undefined
} & (
  | { readonly kind: 'changes'; readonly paths: readonly string[] }
  | { readonly kind: 'untracked' | 'ignored'; readonly paths: readonly string[] }
  /** Changes that no stash here can keep: those in another work tree, or in a commit that the script makes. */
  | { readonly kind: 'elsewhere'; readonly paths: readonly string[] }
  /** Files that go with their folder. Unlike the others, these paths are absolute. */
  | { readonly kind: 'deleted'; readonly paths: readonly string[] }
  | { readonly kind: 'stashes'; readonly stashes: readonly { readonly name: string; readonly id: string }[] }
  | { readonly kind: 'commits'; readonly branch: string; readonly commits: readonly Commit[] }
  /** The commits of a repository that is deleted, which no remote has. */
  | { readonly kind: 'history'; readonly path: string; readonly commits: readonly Commit[] }
  /** Commits on a remote's branch that a lease does not protect. There are none to name after a fetch in the call. */
  | { readonly kind: 'unseen'; readonly branch: string; readonly commits: readonly Commit[] }
  | { readonly kind: 'default-branch'; readonly branch: string }
  /** A folder that matters whatever it holds, such as the home folder. */
  | { readonly kind: 'vital'; readonly path: string; readonly ifEmpty?: boolean }
)

/** The loss of these files, or nothing when there are none. */
export const lossOf = (
  kind: Extract<Loss, { paths: unknown }>['kind'],
  paths: readonly string[],
  keep?: GitWords,
): Loss[] => (paths.length > 0 ? [{ kind, paths, keep }] : [])
