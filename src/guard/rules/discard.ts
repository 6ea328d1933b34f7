import { type Answer, templateOf } from '../../analysis/index.ts'
import { destroys, type Discarding, discarding, lossesOf } from '../../git/work/losses.ts'
import type { Loss } from '../../git/work/loss.ts'
import type { GitContext } from '../../git/git-context.ts'
import { type Repository, withFacts } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import type { Correction } from '../correction.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { enumerate, sentences } from '../wording.ts'

/** With more untracked files than this, the safe form stashes them all without naming each. */
const MAX_PATHS = 10

const UNKNOWN_STATE: Message = {
  en: 'This can destroy work, and what the repository holds could not be checked. Look with git status, and keep anything of value with git stash or a branch.',
  zh: '此命令可能销毁工作成果，且无法确认仓库的状态。请先用 git status 查看，并用 git stash 或新分支保存有用的内容。',
}

export const discard = defineBuiltInRule({
  id: 'discard',
  on: discarding,
  decision: 'ask',
  label: { en: 'Discarded work', zh: '丢弃改动' },
  help: { en: 'A command that would lose changes or commits.', zh: '会丢失改动或提交的命令。' },
  message: UNKNOWN_STATE,
  check: (call, { git }) =>
    withFacts(
      () => checkLosses(call, git),
      (cause) => [{ message: sentences(UNKNOWN_STATE, { en: `(${cause})`, zh: `（${cause}）` }) }],
    ),
  examples: {
    yes: [
      'git reset --hard',
      'git checkout -- .',
      'git restore a.txt',
      'git clean -fd',
      'git stash drop',
      'git branch -D old',
    ],
    no: [
      'git reset --soft HEAD~1',
      'git checkout main',
      'git restore --staged a.txt',
      'git clean -fn',
      'git branch -d old',
    ],
    maybe: ['git reset $MODE'],
  },
})

function checkLosses(call: Discarding, git: GitContext): Answer | Violation[] {
  const answer = destroys(call, git)
  if (answer === 'no') return answer
  const target = git.targetOf(call.globals)
  if (target.kind !== 'repository') return target.kind === 'unknown' ? answer : 'no'
  if (answer === 'maybe') return answer
  return lossesOf(call, target.repository, git).map((loss) => describe(loss, call, target.repository))
}

function describe(loss: Loss, call: Discarding, repository: Repository): Violation {
  switch (loss.kind) {
    case 'changes': {
      const { en, zh } = enumerate(loss.paths)
      const message = {
        en: `This discards uncommitted changes to ${en}. Keep them first with git stash.`,
        zh: `此命令会丢弃这些文件中未提交的改动：${zh}。请先用 git stash 保存。`,
      }
      const pathspecs = loss.pathspecs.length > 0 ? ['--', ...loss.pathspecs] : []
      // Git cannot stash before the first commit.
      return {
        message,
        correction: repository.commitOf('HEAD') ? { first: [['stash', 'push', ...pathspecs]] } : undefined,
      }
    }
    case 'untracked': {
      const { en, zh } = enumerate(loss.paths)
      const option = loss.ignoredToo ? '--all' : '--include-untracked'
      const message = {
        en: `This destroys files that git does not track: ${en}. Keep them first with git stash ${option}.`,
        zh: `此命令会销毁未被 git 跟踪的文件：${zh}。请先用 git stash ${option} 保存。`,
      }
      return { message, correction: stashUntracked(loss.paths, option, call, repository) }
    }
    case 'elsewhere': {
      const { en, zh } = enumerate(loss.paths)
      const message = {
        en: `This discards the changes to ${en}. Keep them first, in a stash or on a branch.`,
        zh: `此命令会丢弃这些文件的改动：${zh}。请先保存到 stash 或分支中。`,
      }
      return { message }
    }
    case 'stashes': {
      const { en, zh } = enumerate(loss.names)
      const message = {
        en: `This drops changes that exist only in ${en}. Use git stash pop, or keep them with git stash branch NAME.`,
        zh: `此命令会丢弃仅存在于 ${zh} 中的改动。请改用 git stash pop，或用 git stash branch <名称> 保存。`,
      }
      return { message }
    }
    case 'commits': {
      const { en, zh } = enumerate(loss.commits.map(({ id, subject }) => `${id.slice(0, 7)} ${subject}`))
      const message = {
        en: `This drops commits that exist only on ${loss.branch}: ${en}. Push them, or keep them on another branch first.`,
        zh: `此命令会丢弃仅存在于 ${loss.branch} 上的提交：${zh}。请先推送，或保存到另一个分支。`,
      }
      const tip = loss.commits[0]!.id.slice(0, 12)
      return { message, correction: { first: [['branch', `backup/${tip}`, tip]] } }
    }
  }
}

function stashUntracked(
  paths: readonly string[],
  option: string,
  call: Discarding,
  repository: Repository,
): Correction | undefined {
  if (!repository.commitOf('HEAD')) return undefined
  const top = templateOf(call.globals.directory) === repository.root ? '' : ':/'
  const pathspecs = paths.length > MAX_PATHS ? [] : ['--', ...paths.map((path) => top + path)]
  return { first: [['stash', 'push', option, ...pathspecs]] }
}
