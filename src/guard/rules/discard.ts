import type { Answer } from '../../analysis/index.ts'
import type { Call } from '../../git/call.ts'
import type { GitContext } from '../../git/git-context.ts'
import { stopsAtChanges } from '../../git/work/diffs.ts'
import { afterFailedCd, isInNewWorkTree } from '../../git/work/directories.ts'
import { safeLeaseFor } from '../../git/work/leases.ts'
import type { Loss } from '../../git/work/loss.ts'
import { mayThreaten, threatsOf } from '../../git/work/losses.ts'
import { withFacts } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import { violationOf } from '../loss-wording.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { withCause } from '../wording.ts'

const UNKNOWN_STATE: Message = {
  en: 'This can destroy work, and what the repository holds could not be checked. Look with git status, and keep anything of value with git stash or a branch.',
  zh: '此命令可能销毁工作成果，且无法确认仓库的状态。请先用 git status 查看，并用 git stash 或新分支保存有用的内容。',
}

const ANY = /^/
const FORCE = /^-\w*f|^--f/
const GIVES_UP = /^--(ab|sk)/

/** For each command, a word without which it destroys nothing. */
const TRIGGERS: Readonly<Record<string, RegExp>> = {
  'git am': GIVES_UP,
  'git branch': /^-\w*[fDMC]|^--f/,
  'git checkout': ANY,
  'git checkout-index': FORCE,
  'git cherry-pick': GIVES_UP,
  'git clean': ANY,
  'git fetch': /:/,
  'git filter-repo': FORCE,
  'git merge': ANY,
  'git mv': FORCE,
  'git pull': ANY,
  'git push': ANY,
  'git read-tree': /^--res/,
  'git rebase': ANY,
  'git reflog': /^(expire|delete|drop)$/,
  'git reset': /^--[hkm]/,
  'git restore': ANY,
  'git revert': GIVES_UP,
  'git rm': FORCE,
  'git stash clear': ANY,
  'git stash drop': ANY,
  'git submodule deinit': FORCE,
  'git submodule update': FORCE,
  'git switch': ANY,
  'git tag': /^-\w*[df]|^--[df]/,
  'git update-ref': ANY,
  'git worktree add': /^-\w*B/,
  'git worktree remove': FORCE,
}

export const discard = defineBuiltInRule({
  id: 'discard',
  on: Object.keys(TRIGGERS),
  decision: 'ask',
  label: { en: 'Discarded work', zh: '丢弃改动' },
  help: { en: 'A git command that would lose changes or commits.', zh: '会丢失改动或提交的 git 命令。' },
  message: UNKNOWN_STATE,
  mayApply: (name, args) => ['', ...args].some((arg) => TRIGGERS[name]!.test(arg)),
  check(call, { git }) {
    return checkLosses(afterFailedCd(call, git) ?? call, git)
  },
  examples: {
    yes: [
      'git reset --hard',
      'git checkout -- .',
      'git restore a.txt',
      'git clean -fd',
      'git stash drop',
      'git branch -D old',
      'git rm -f a.txt',
      'git checkout-index -fa',
      'git submodule update --force',
    ],
    no: [
      'git reset --soft HEAD~1',
      'git checkout main',
      'git restore --staged a.txt',
      'git clean -fn',
      'git branch -d old',
      'git rm --cached -f a.txt',
      'git fetch origin main',
      'git rebase --abort',
    ],
    maybe: ['git reset $MODE'],
  },
})

function checkLosses(call: Call, git: GitContext): Answer | Violation[] {
  const threats = threatsOf(call, git)
  const isDeliberate = threats.some((threat) => threat.isDeliberate)
  const otherwise = isDeliberate ? 'no' : mayThreaten(call)
  if (threats.length === 0 && otherwise === 'no') return otherwise
  const target = git.targetOf(call.globals)
  if (target.kind === 'created' || target.kind === 'absent' || isInNewWorkTree(call, git)) return 'no'
  if (target.kind === 'unknown') return isDeliberate ? 'yes' : otherwise

  const place = { repository: target.repository, git }
  const violations = withFacts(
    () => threats.flatMap((threat) => threat.losses(place)).map((loss) => withCorrection(loss, call, git)),
    (cause) => (isDeliberate ? [{ message: withCause(UNKNOWN_STATE, cause) }] : []),
  )
  if (violations.length === 0) return otherwise
  return stopsAtChanges(call, git) ? 'no' : violations
}

function withCorrection(loss: Loss, call: Call, git: GitContext): Violation {
  const violation = violationOf(loss, call, git)
  // Where the commits are known to be there, git would only refuse the safer push.
  const isLease = loss.kind === 'unseen' && loss.commits.length === 0 && call.is('git push')
  const add = isLease ? safeLeaseFor(call, git)?.filter((option) => option !== '--force-with-lease') : undefined
  return add ? { ...violation, correction: { add } } : violation
}
