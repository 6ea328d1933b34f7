import Schema from '@deepseek-ai/schemastery'
import { defaultLevels, levels, type RuleId } from '../../guard/settings.ts'
import { type Caption, captioned } from '../caption.ts'

export const ruleCaptions: Readonly<Record<RuleId, Caption>> = {
  commit: {
    label: { en: 'Commit messages', zh: '提交信息' },
    help: { en: 'A message that is not a Conventional Commit.', zh: '提交信息不符合约定式提交。' },
  },
  'force-push': {
    label: { en: 'Force pushes', zh: '强制推送' },
    help: { en: 'A forced push without a lease.', zh: '未使用 --force-with-lease 的强制推送。' },
  },
  pr: {
    label: { en: 'Pull requests', zh: '拉取请求' },
    help: { en: 'A pull request without a title or a body.', zh: '拉取请求缺少标题或正文。' },
  },
  worktree: {
    label: { en: 'Worktrees', zh: '工作树' },
    help: { en: 'Adding, moving, removing or changing a worktree.', zh: '添加、移动、删除或更改工作树。' },
  },
  unreadable: {
    label: { en: 'Unreadable commands', zh: '无法解析的命令' },
    help: {
      en: 'A git or gh command that does not parse, or input past a limit.',
      zh: '无法解析的 git 或 gh 命令，或超出限制的输入。',
    },
  },
  discard: {
    label: { en: 'Discarded work', zh: '丢弃改动' },
    help: { en: 'A command that would lose changes or commits.', zh: '会丢失改动或提交的命令。' },
  },
  'skip-hooks': {
    label: { en: 'Skipped hooks', zh: '跳过钩子' },
    help: { en: 'Getting round a hook that the repository has.', zh: '绕过仓库中已有的钩子。' },
  },
  'protected-branch': {
    label: { en: 'Protected branches', zh: '受保护分支' },
    help: { en: 'Any forced push to, or deletion of, a protected branch.', zh: '强制推送或删除受保护分支。' },
  },
}

const levelField = (id: RuleId) => captioned(Schema.union(levels).default(defaultLevels[id]), ruleCaptions[id])

const ids = Object.keys(defaultLevels) as RuleId[]
const fields = Object.fromEntries(ids.map((id) => [id, levelField(id)]))

export const ruleSettings = captioned(Schema.object(fields as Record<RuleId, ReturnType<typeof levelField>>), {
  label: { en: 'Rules', zh: '规则' },
  help: { en: 'Each rule denies, asks first, or is off.', zh: '每条规则可设为拒绝、先询问或关闭。' },
})
