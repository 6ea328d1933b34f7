import Schema from '@deepseek-ai/schemastery'
import { defaultGuidance, defaultSettings as defaults } from '../guard/settings.ts'
import { captioned } from './caption.ts'
import { FORMAT_VERSION } from './check-settings.ts'
import { gitBashSettings } from './groups/git-bash.ts'
import { githubSettings } from './groups/github.ts'
import { reviewSettings } from './groups/review.ts'
import { ruleSettings } from './groups/rules.ts'

const names = (initial: readonly string[]) => Schema.array(Schema.string().pattern(/^\S+$/)).default([...initial])

const guidance = (initial: string) => Schema.string().role('textarea').default(initial)

/** Every setting of the plugin. The settings page derives its form from this. */
export const Settings = Schema.object({
  version: Schema.const(FORMAT_VERSION).hidden(),
  enforce: captioned(Schema.boolean().default(defaults.enforce), {
    label: { en: 'Enforce', zh: '启用守卫' },
    help: { en: 'When off, every command passes.', zh: '关闭后，所有命令都会放行。' },
  }),
  tools: captioned(names(defaults.tools), {
    label: { en: 'Watched tools', zh: '监视的工具' },
    help: { en: 'The tools whose commands are inspected.', zh: '这些工具收到的命令会被检查。' },
  }),
  strictCommit: captioned(Schema.boolean().default(defaults.strictCommit), {
    label: { en: 'Check commit messages', zh: '检查提交信息' },
    help: { en: 'When off, the rule "commit" is off.', zh: '关闭后，commit 规则不再生效。' },
  }),
  useForceWithLease: captioned(Schema.boolean().default(defaults.useForceWithLease), {
    label: { en: 'Require --force-with-lease', zh: '要求使用 --force-with-lease' },
    help: { en: 'When off, the rule "force-push" is off.', zh: '关闭后，force-push 规则不再生效。' },
  }),
  requirePrBody: captioned(Schema.boolean().default(defaults.requirePrBody), {
    label: { en: 'Require a pull request title and body', zh: '要求拉取请求有标题和正文' },
    help: { en: 'When off, the rule "pr" is off.', zh: '关闭后，pr 规则不再生效。' },
  }),
  commitInstructions: captioned(guidance(defaults.commitInstructions), {
    label: { en: 'Commit guidance', zh: '提交指引' },
    help: { en: 'Repeated word for word when a commit is denied.', zh: '提交被拒绝时，原样告知智能体。' },
    placeholder: defaultGuidance.commitInstructions,
  }),
  prInstructions: captioned(guidance(defaults.prInstructions), {
    label: { en: 'Pull request guidance', zh: '拉取请求指引' },
    help: { en: 'Repeated word for word when a pull request is denied.', zh: '拉取请求被拒绝时，原样告知智能体。' },
    placeholder: defaultGuidance.prInstructions,
  }),
  protectedBranches: captioned(names(defaults.protectedBranches), {
    label: { en: 'Protected branch names', zh: '受保护分支名' },
    help: {
      en: 'Never force-pushed or deleted. "*" stands for any text, as in release/*.',
      zh: '禁止强制推送和删除。“*”匹配任意文本，如 release/*。',
    },
  }),
  unresolved: captioned(Schema.union(['allow', 'ask', 'deny']).default(defaults.unresolved), {
    label: { en: 'Unknown values', zh: '无法确定的值' },
    help: {
      en: 'What happens when a verdict depends on a value that cannot be known, as in git push $FLAGS.',
      zh: '当结论取决于无法确定的值（如 git push $FLAGS）时如何处理。',
    },
  }),
  rules: ruleSettings,
  github: githubSettings,
  review: reviewSettings,
  gitBash: gitBashSettings,
})

export type Settings = ReturnType<typeof Settings>
