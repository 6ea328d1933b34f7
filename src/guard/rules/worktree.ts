import { displaySafely, equals } from '../../analysis/index.ts'
import type { Call } from '../../git/call.ts'
import type { GitContext } from '../../git/git-context.ts'
import type { Message } from '../../text/message.ts'
import { defineBuiltInRule } from '../rule.ts'
import { shorten } from '../wording.ts'

const ACTIONS = ['add', 'move', 'remove', 'prune', 'lock', 'unlock', 'repair']

/** `worktree` as a word, but not `--worktree`, a part of a path, or `worktree list`. */
const MENTION = /(?:\bgit-|(?<![\w./\\-]))worktree(?![\w/\\-]|\.\w|\s+list\b)/i

export const worktree = defineBuiltInRule({
  id: 'worktree',
  on: 'git worktree',
  decision: 'ask',
  label: { en: 'Worktrees', zh: '工作树' },
  help: { en: 'Adding, moving, removing or changing a worktree.', zh: '添加、移动、删除或更改工作树。' },
  firesOnMaybe: true,
  message: {
    en: "This text may change a git worktree, which needs the user's approval.",
    zh: '这段文本可能更改 git 工作树，需要用户批准。',
  },
  guidance: () => ({
    en: 'Carry on in the present workspace. Do not try to make or change a worktree by another route.',
    zh: '请继续在当前工作区中工作，不要尝试用其他方式创建或更改工作树。',
  }),
  check(call: Call, { git }) {
    const action = call.name.split(' ')[2]
    if (action !== undefined) return ACTIONS.includes(action) ? [{ message: describe(call, git) }] : 'no'
    const [word] = call.args
    const dynamic = call.certain && word !== undefined && ACTIONS.some((name) => equals(word, name) === 'maybe')
    return dynamic ? [{ maybe: true, message: describe(call, git) }] : 'no'
  },
  checkUnparsed: ({ unreadable }) =>
    unreadable
      .filter(({ text }) => /\bgit\b/i.test(unquoted(text)) && MENTION.test(unquoted(text)))
      .map(({ start, end }) => ({ at: { start, end }, maybe: true, option: 'git worktree' })),
  examples: {
    yes: ['git worktree add ../x', 'git -C app worktree prune', 'git-worktree remove ../x', 'git worktree "$action"'],
    no: ['git worktree list', 'git worktree prune -n', 'git worktree add -h', 'git config --worktree a.b c'],
  },
})

const unquoted = (text: string): string => text.replace(/['"`]/g, '')

function describe(call: Call, git: GitContext): Message {
  const command = shorten([call.name, ...call.operands.map(displaySafely)].join(' '), 200)
  const root = git.repositoryOf(call)?.root ?? displaySafely(call.globals.directory)
  const repository =
    root === '…' ? { en: 'a repository', zh: '仓库' } : { en: `the repository ${root}`, zh: `仓库 ${root} ` }
  return {
    en: `"${command}" changes the worktrees of ${repository.en}, which needs the user's approval.`,
    zh: `“${command}”会更改${repository.zh}的工作树，需要用户批准。`,
  }
}
