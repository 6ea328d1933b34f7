// Every setting, declared once. The reader, the settings page and the JSON Schema derive from this.
import { builtInRules } from '../guard/rules/index.ts'
import { defaultGuidance, type GuardSettings, levels } from '../guard/settings.ts'
import { customRulesSchema } from './custom-rules.ts'
import { gitBashSettings } from './groups/git-bash.ts'
import { githubSettings } from './groups/github.ts'
import { reviewSettings } from './groups/review.ts'
import { objectOf, type Infer, type ObjectSchema, type Schema } from './schema.ts'

/** Of stored settings and of a project's file. Absent means 1. */
export const FORMAT_VERSION = 1

const ruleLevels: ObjectSchema = {
  type: 'object',
  label: { en: 'Rules', zh: '规则' },
  help: { en: 'Each rule denies, asks first, or is off.', zh: '每条规则可设为拒绝、先询问或关闭。' },
  properties: Object.fromEntries(
    builtInRules.map(({ id, decision, label, help }) => [id, { enum: levels, default: decision, label, help }]),
  ),
  // The ids of a user's own rules.
  additionalProperties: { enum: levels },
}

/** A switch of dsh-git-conventions. The page shows the rule's level in its place. */
const switchFor = (turnsOff: string) => ({ type: 'boolean', default: true, hidden: true, turnsOff }) as const

export const guardFields = {
  version: { enum: [FORMAT_VERSION], hidden: true },
  enforce: {
    type: 'boolean',
    default: true,
    label: { en: 'Enforce', zh: '启用守卫' },
    help: { en: 'When off, every command passes.', zh: '关闭后，所有命令都会放行。' },
  },
  tools: {
    type: 'array',
    items: { type: 'string', format: 'tool' },
    minItems: 1,
    default: ['bash', 'terminal_send'],
    label: { en: 'Watched tools', zh: '监视的工具' },
    help: { en: 'The tools whose commands are inspected.', zh: '这些工具收到的命令会被检查。' },
  },
  strictCommit: switchFor('commit'),
  useForceWithLease: switchFor('force-push'),
  requirePrBody: switchFor('pr'),
  commitInstructions: {
    type: 'string',
    multiline: true,
    default: '',
    label: { en: 'Commit guidance', zh: '提交指引' },
    help: { en: 'Repeated word for word when a commit is denied.', zh: '提交被拒绝时，原样告知智能体。' },
    placeholder: defaultGuidance.commitInstructions,
  },
  prInstructions: {
    type: 'string',
    multiline: true,
    default: '',
    label: { en: 'Pull request guidance', zh: '拉取请求指引' },
    help: { en: 'Repeated word for word when a pull request is denied.', zh: '拉取请求被拒绝时，原样告知智能体。' },
    placeholder: defaultGuidance.prInstructions,
  },
  protectedBranches: {
    type: 'array',
    items: { type: 'string', minLength: 1, format: 'branch' },
    default: [],
    label: { en: 'Protected branch names', zh: '受保护分支名' },
    help: {
      en: 'Never forced or deleted, and pushed to only with approval. "*" stands for any text, as in release/*.',
      zh: '禁止强制推送和删除，直接推送需经批准。“*”匹配任意文本，如 release/*。',
    },
  },
  unresolved: {
    enum: ['allow', 'ask', 'deny'],
    default: 'allow',
    label: { en: 'Unknown values', zh: '无法确定的值' },
    help: {
      en: 'What happens when a verdict depends on a value that cannot be known, as in git push $FLAGS.',
      zh: '当结论取决于无法确定的值（如 git push $FLAGS）时如何处理。',
    },
  },
  rules: ruleLevels,
  customRules: customRulesSchema,
} as const satisfies Record<Exclude<keyof GuardSettings, 'protectionProblems'> | 'version', Schema>

const snapshots = {
  type: 'boolean',
  default: true,
  label: { en: 'Snapshots for undo', zh: '用于撤销的快照' },
  help: {
    en: 'Saves unsaved work before each command that may change files, so that undo can bring it back.',
    zh: '在每条可能改动文件的命令之前保存尚未保存的工作，以便撤销时恢复。',
  },
} as const

const partFields = { snapshots, github: githubSettings, review: reviewSettings, gitBash: gitBashSettings }

export const settingsTable = objectOf({ ...guardFields, ...partFields })

export type Settings = GuardSettings & Infer<{ properties: typeof partFields }>
