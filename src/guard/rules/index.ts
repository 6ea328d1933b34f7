import type { Rule } from '../rule.ts'
import { commit } from './commit.ts'
import { discard } from './discard.ts'
import { forcePush } from './force-push.ts'
import { pr } from './pr.ts'
import { protectedBranch } from './protected-branch.ts'
import { skipHooks } from './skip-hooks.ts'
import { unreadable } from './unreadable.ts'
import { worktree } from './worktree.ts'

export const builtInRules: readonly Rule[] = [
  commit,
  forcePush,
  pr,
  worktree,
  unreadable,
  discard,
  skipHooks,
  protectedBranch,
]
