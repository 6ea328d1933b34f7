import { commit } from './commit.ts'
import { deleteRule } from './delete.ts'
import { directPush } from './direct-push.ts'
import { discard } from './discard.ts'
import { forcePush } from './force-push.ts'
import { mangledText } from './mangled-text.ts'
import { pr } from './pr.ts'
import { protectedBranch } from './protected-branch.ts'
import { remoteChange } from './remote-change.ts'
import { selfApproval } from './self-approval.ts'
import { skipHooks } from './skip-hooks.ts'
import { secret } from './secret.ts'
import { tamper } from './tamper.ts'
import { unreadable } from './unreadable.ts'
import { worktree } from './worktree.ts'

/** In the order of the settings page, and of the findings for one call. */
export const builtInRules = [
  commit,
  forcePush,
  pr,
  worktree,
  unreadable,
  discard,
  deleteRule,
  skipHooks,
  protectedBranch,
  directPush,
  mangledText,
  secret,
  remoteChange,
  selfApproval,
  tamper,
] as const

export type RuleId = (typeof builtInRules)[number]['id']
