import { display, templateOf } from '../../analysis/index.ts'
import { type BranchUpdate, destructiveUpdates, mayDestroy } from '../../git/branch-updates.ts'
import type { Message } from '../../text/message.ts'
import { isProtected, protectedPatterns } from '../policy.ts'
import { defineRule, type Violation } from '../rule.ts'
import { defaultLevels } from '../settings.ts'
import { sentences, shorten } from '../wording.ts'

const LIST_UNREADABLE: Message = {
  en: "The project's list of protected branches cannot be read, so no branch may be forced or deleted until it is mended.",
  zh: '无法读取本项目的受保护分支列表，修复之前不能强制推送或删除任何分支。',
}

export const protectedBranch = defineRule({
  id: 'protected-branch',
  on: ['git push', 'git branch'],
  decision: defaultLevels['protected-branch'],
  message: {
    en: 'A protected branch may be neither force-pushed nor deleted.',
    zh: '受保护分支不能被强制推送或删除。',
  },
  check(call, context) {
    if (!mayDestroy(call, context.scene)) return 'no'
    if (call.is('git branch') && context.scene.targetOf(call.preamble).kind === 'created') return 'no'
    const conventions = context.conventions(call)
    if (conventions.protectionUnreadable) return [{ message: sentences(LIST_UNREADABLE, ...conventions.problems) }]
    const patterns = protectedPatterns(context.settings, conventions)
    if (patterns.length === 0) return 'no'

    return destructiveUpdates(call, context.scene, patterns).flatMap((update): Violation[] => {
      const answer = isProtected(update.branch, patterns)
      if (answer === 'no') return []
      return [{ maybe: answer === 'maybe' || update.maybe, at: update.argument, message: describe(update) }]
    })
  },
  examples: {
    // With `main` protected.
    yes: [
      'git push --force-with-lease origin main',
      'git push origin :main',
      'git push origin +HEAD:main',
      'git branch -D main',
    ],
    no: ['git push origin main', 'git push --force-with-lease origin main:feature', 'git push origin --delete feature'],
    maybe: ['git push --force-with-lease origin "$branch"'],
  },
})

function describe({ branch, deletes }: BranchUpdate): Message {
  const name = branch.fromDisk || templateOf(branch) === '' ? '…' : shorten(display(branch))
  if (deletes)
    return { en: `The branch ${name} is protected and may not be deleted.`, zh: `分支 ${name} 受保护，不能删除。` }
  return {
    en: `The branch ${name} is protected and may not be forced, even with a lease. Add a commit on top (git revert undoes one), or push another branch.`,
    zh: `分支 ${name} 受保护，即使带 lease 也不能强制推送。请追加新提交（可用 git revert 撤销旧提交），或推送到其他分支。`,
  }
}
