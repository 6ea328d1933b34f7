import { displaySafely, templateOf } from '../../analysis/index.ts'
import { destructiveUpdates, mayDestroy } from '../../git/branch-updates.ts'
import type { GitContext } from '../../git/git-context.ts'
import { type Push, type PushedRef, pushedRefs, remoteOf } from '../../git/push.ts'
import { isProtected, protectedPatterns } from '../policy.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { shorten } from '../wording.ts'

export const directPush = defineBuiltInRule({
  id: 'direct-push',
  on: 'git push',
  decision: 'ask',
  label: { en: 'Direct pushes', zh: '直接推送' },
  help: { en: 'A push that would land on a protected branch.', zh: '直接推送到受保护分支。' },
  message: {
    en: 'This may push straight to a protected branch. Push another branch, and open a pull request.',
    zh: '此命令可能直接推送到受保护分支。请推送到其他分支，再发起拉取请求。',
  },
  check(push, context) {
    const { git, settings } = context
    const patterns = protectedPatterns(settings, context.conventions(push))
    if (patterns.length === 0 || git.targetOf(push.globals).kind === 'created') return 'no'
    // Forcing and deleting are for `protected-branch`.
    const destroyed = mayDestroy(push, git) ? destructiveUpdates(push, git, patterns).filter(({ maybe }) => !maybe) : []
    const leftOut = new Set(destroyed.map(({ branch }) => templateOf(branch)))
    return pushedRefs(push, git).flatMap((ref): Violation[] => {
      const answer = leftOut.has(templateOf(ref.branch)) ? 'no' : isProtected(ref.branch, patterns)
      if (answer === 'no' || isUpToDate(ref, push, git)) return []
      const name = shorten(displaySafely(ref.branch))
      const message = {
        en: `This pushes straight to the protected branch ${name}. Push another branch, and open a pull request.`,
        zh: `此命令会直接推送到受保护分支 ${name}。请推送到其他分支，再发起拉取请求。`,
      }
      return [answer === 'maybe' ? { at: ref.argument, maybe: true } : { at: ref.argument, message }]
    })
  },
  examples: {
    // With `main` protected.
    yes: ['git push origin main', 'git push -u origin HEAD:refs/heads/main'],
    no: ['git push origin main:topic', 'git push origin --tags', 'git push --dry-run origin main'],
    maybe: ['git push origin "$branch"'],
  },
})

/** `git push --all` takes every branch along, and changes none that the remote already has as it is. */
function isUpToDate({ source, branch, argument }: PushedRef, push: Push, git: GitContext): boolean {
  const repository = git.repositoryOf(push)
  if (argument || !push.has('all', 'branches') || !repository || !source) return false
  const remote = repository.commitOf(`refs/remotes/${templateOf(remoteOf(push, git))}/${templateOf(branch)}`)
  const mayHaveMoved = git.history.stepsBefore(push.invocation) > 0 && repository.currentBranch() === templateOf(branch)
  return !mayHaveMoved && remote === repository.commitOf(templateOf(source))
}
