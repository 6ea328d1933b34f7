import { display, templateOf } from '../../analysis/index.ts'
import { BRANCH_ENDPOINT, type BranchUpdate, destructiveUpdates, mayDestroy } from '../../git/branch-updates.ts'
import type { Message } from '../../text/message.ts'
import { isProtected, protectedPatterns } from '../policy.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { sentences, shorten } from '../wording.ts'

const LIST_UNREADABLE: Message = {
  en: 'A list of protected branches cannot be read, so no branch may be forced or deleted until the user corrects it.',
  zh: '无法读取受保护分支列表，在用户修正之前不能强制推送或删除任何分支。',
}

const inUserSettings = ({ en, zh }: Message): Message => ({
  en: `In the user's settings: ${en}.`,
  zh: `用户设置：${zh}。`,
})

export const protectedBranch = defineBuiltInRule({
  id: 'protected-branch',
  on: ['git push', 'git branch', 'git update-ref', 'gh api'],
  decision: 'deny',
  label: { en: 'Protected branches', zh: '受保护分支' },
  help: { en: 'Any forced push to, or deletion of, a protected branch.', zh: '强制推送或删除受保护分支。' },
  appliesToStoredCode: true,
  message: {
    en: 'A protected branch may be neither force-pushed nor deleted.',
    zh: '受保护分支不能被强制推送或删除。',
  },
  mayApply(name, args) {
    if (name === 'gh api') return args.some((arg) => BRANCH_ENDPOINT.test(arg))
    return name !== 'git branch' || args.some((arg) => /^-\w*[dDmMcC]|^--(d|mo|cop)/.test(arg))
  },
  check(call, context) {
    if (!mayDestroy(call, context.git)) return 'no'
    if (!call.is('git push') && context.git.targetOf(call.globals).kind === 'created') return 'no'
    const conventions = context.conventions(call)
    if (conventions.protectionUnreadable) return [{ message: sentences(LIST_UNREADABLE, ...conventions.problems) }]
    const { protectionProblems } = context.settings
    if (protectionProblems) return [{ message: sentences(LIST_UNREADABLE, ...protectionProblems.map(inUserSettings)) }]
    const patterns = protectedPatterns(context.settings, conventions)
    if (patterns.length === 0) return 'no'

    return destructiveUpdates(call, context.git, patterns).flatMap((update): Violation[] => {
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
      'git branch -M main old',
      'git update-ref -d refs/heads/main',
      'gh api -X DELETE repos/o/r/git/refs/heads/main',
      'gh api repos/{owner}/{repo}/git/refs/heads/main --method PATCH -f sha=1234567 -F force=true',
      'gh api repos/o/r/branches/main/rename -f new_name=old',
    ],
    no: [
      'git push origin main',
      'git push --force-with-lease origin main:feature',
      'git push origin --delete feature',
      'gh api repos/o/r/git/refs/heads/main',
      'gh api -X DELETE repos/o/r/git/refs/heads/feature',
    ],
    maybe: ['git push --force-with-lease origin "$branch"'],
  },
})

function describe({ branch, action }: BranchUpdate): Message {
  const name = branch.fromDisk || templateOf(branch) === '' ? '…' : shorten(display(branch))
  if (action === 'replaces') {
    return {
      en: `The branch ${name} is protected and may not be replaced by another history.`,
      zh: `分支 ${name} 受保护，不能被其他历史替换。`,
    }
  }
  if (action === 'deletes')
    return {
      en: `The branch ${name} is protected and may not be deleted or renamed.`,
      zh: `分支 ${name} 受保护，不能删除或重命名。`,
    }
  return {
    en: `The branch ${name} is protected and may not be forced, even with a lease. Add a commit on top (git revert undoes one), or push another branch.`,
    zh: `分支 ${name} 受保护，即使带 lease 也不能强制推送。请追加新提交（可用 git revert 撤销旧提交），或推送到其他分支。`,
  }
}
