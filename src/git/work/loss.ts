import type { Argument } from '../../analysis/index.ts'
import type { Commit } from '../workspace.ts'

/** Work that a call would leave with no home. */
export type Loss =
  /** Uncommitted changes to tracked files. */
  | { readonly kind: 'changes'; readonly paths: readonly string[]; readonly pathspecs: readonly Argument[] }
  | { readonly kind: 'untracked'; readonly paths: readonly string[]; readonly ignoredToo?: boolean }
  /** Changes that can be kept only by hand: those in submodules, or in a commit that the script makes. */
  | { readonly kind: 'elsewhere'; readonly paths: readonly string[] }
  | { readonly kind: 'stashes'; readonly names: readonly string[] }
  | { readonly kind: 'commits'; readonly branch: string; readonly commits: readonly Commit[] }
