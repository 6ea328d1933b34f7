import { branchOptions, tagOptions, updateRefOptions } from './branch.ts'
import { checkoutOptions, restoreOptions, switchOptions } from './checkout.ts'
import { addOptions, commitOptions } from './commit.ts'
import { configOptions } from './config.ts'
import { cloneOptions, initOptions } from './create.ts'
import { fetchOptions } from './fetch.ts'
import { checkoutIndexOptions, mvOptions, readTreeOptions, rmOptions } from './files.ts'
import { ghOptionTables } from './gh.ts'
import { mergeOptions, pullOptions } from './merge.ts'
import { pushOptions } from './push.ts'
import { amOptions, rebaseOptions } from './rebase.ts'
import { cleanOptions, resetOptions } from './reset.ts'
import { stashPushOptions } from './stash.ts'
import {
  worktreeAddOptions,
  worktreeLockOptions,
  worktreeMoveOptions,
  worktreePruneOptions,
  worktreeRemoveOptions,
} from './worktree.ts'

/** Each of git's tables is whole, because whether an abbreviation is unique depends on every other option. */
export const optionTables = {
  ...ghOptionTables,
  'git add': addOptions,
  'git am': amOptions,
  'git branch': branchOptions,
  'git checkout': checkoutOptions,
  'git checkout-index': checkoutIndexOptions,
  'git clean': cleanOptions,
  'git clone': cloneOptions,
  'git commit': commitOptions,
  'git config': configOptions,
  'git fetch': fetchOptions,
  'git init': initOptions,
  'git merge': mergeOptions,
  'git mv': mvOptions,
  'git pull': pullOptions,
  'git push': pushOptions,
  'git read-tree': readTreeOptions,
  'git rebase': rebaseOptions,
  'git reset': resetOptions,
  'git restore': restoreOptions,
  'git rm': rmOptions,
  'git stash push': stashPushOptions,
  'git stash save': stashPushOptions,
  'git switch': switchOptions,
  'git tag': tagOptions,
  'git update-ref': updateRefOptions,
  'git worktree add': worktreeAddOptions,
  'git worktree lock': worktreeLockOptions,
  'git worktree move': worktreeMoveOptions,
  'git worktree prune': worktreePruneOptions,
  'git worktree remove': worktreeRemoveOptions,
}

export type TabledName = keyof typeof optionTables

/** The long options of a command. Those of a command without a table are not known. */
export type OptionOf<Name extends string> = Name extends TabledName
  ? keyof (typeof optionTables)[Name] & string
  : string
