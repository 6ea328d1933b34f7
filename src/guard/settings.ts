import type { Message } from '../text/message.ts'
import type { Decision } from './verdict.ts'

export type Level = 'deny' | 'ask' | 'off'

export const levels: readonly Level[] = ['deny', 'ask', 'off']

export const defaultLevels = {
  commit: 'deny',
  'force-push': 'deny',
  pr: 'deny',
  worktree: 'ask',
  unreadable: 'deny',
  discard: 'ask',
  'skip-hooks': 'ask',
  'protected-branch': 'deny',
} as const satisfies Record<string, Level>

export type RuleId = keyof typeof defaultLevels

/** The first seven are the settings of dsh-git-conventions, under its names. */
export interface GuardSettings {
  readonly enforce: boolean
  readonly tools: readonly string[]
  readonly strictCommit: boolean
  readonly useForceWithLease: boolean
  readonly requirePrBody: boolean
  readonly commitInstructions: string
  readonly prInstructions: string
  /** By rule id, a user's own rules included. A rule that is not listed keeps its default. */
  readonly rules: Readonly<Partial<Record<RuleId | (string & {}), Level>>>
  /** Names, in which `*` stands for any text. */
  readonly protectedBranches: readonly string[]
  /** What a rule's "maybe" becomes, as for `git push $FLAGS`. */
  readonly unresolved: Decision
}

export const defaultSettings: GuardSettings = {
  enforce: true,
  tools: ['bash', 'terminal_send'],
  strictCommit: true,
  useForceWithLease: true,
  requirePrBody: true,
  commitInstructions: '',
  prInstructions: '',
  rules: defaultLevels,
  protectedBranches: [],
  unresolved: 'allow',
}

/** What a denial says while the setting of the same name is empty. */
export const defaultGuidance = {
  commitInstructions: {
    en: 'Write the subject as "type(scope): summary", with a lower-case type such as feat, fix, docs, refactor, test or chore, an optional scope and no full stop.',
    zh: '提交标题请写成“type(scope): 摘要”：type 用小写英文，如 feat、fix、docs、refactor、test、chore；scope 可省略；结尾不加句号。',
  },
  prInstructions: {
    en: 'Give the pull request a short title, and a body that says what changed, why, and how it was tested.',
    zh: '请为拉取请求写一个简短的标题，并在正文中说明改了什么、为什么改、如何验证。',
  },
} as const satisfies Record<string, Message>
