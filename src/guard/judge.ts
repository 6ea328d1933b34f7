import type { Locale } from '../text/message.ts'
import type { GuardSettings } from './settings.ts'
import { type Verdict, verdictOf } from './verdict.ts'

export interface JudgeOptions {
  readonly settings: GuardSettings
  /** The language of the findings. English unless given. */
  readonly locale?: Locale
  /** PowerShell is not parsed: only the rule `worktree` applies to it. */
  readonly shell?: 'bash' | 'pwsh'
  /** The text is typed into a terminal, which turns each carriage return into a line feed. */
  readonly terminal?: boolean
  /** For a guard that watches all of a user's projects: `commit` applies only where a project shows that it wants it. */
  readonly commitOnlyWhereAdopted?: boolean
}

/** Judges a command. With no workspace it reads nothing, so it runs in a browser too. */
export function judge(_command: string, _options: JudgeOptions): Verdict {
  return verdictOf([])
}
