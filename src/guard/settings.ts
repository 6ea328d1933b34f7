import type { Message } from '../text/message.ts'
import type { CustomRule } from './custom-rule.ts'
import type { Decision } from './verdict.ts'

/** Strictest first. */
export const levels = ['deny', 'ask', 'off'] as const

export type Level = (typeof levels)[number]

/** The settings that decide a verdict. `config/table.ts` has their defaults and captions. */
export interface GuardSettings {
  readonly enforce: boolean
  readonly tools: readonly string[]
  /** This switch and the next two are turned into levels in `rules` when the settings are read. */
  readonly strictCommit: boolean
  readonly useForceWithLease: boolean
  readonly requirePrBody: boolean
  readonly commitInstructions: string
  readonly prInstructions: string
  /** By rule id, a user's own rules included. A rule that is not listed keeps its default. */
  readonly rules: Readonly<Partial<Record<string, Level>>>
  readonly customRules: readonly CustomRule[]
  /** Names, in which `*` stands for any text. */
  readonly protectedBranches: readonly string[]
  /** What a rule's "maybe" becomes, as for `git push $FLAGS`. */
  readonly unresolved: Decision
  /** Set by the reader, never by a user: why `protectedBranches` may be incomplete. Every branch is then protected. */
  readonly protectionProblems?: readonly Message[]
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
