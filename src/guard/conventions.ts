import type { Repository, Workspace } from '../git/workspace.ts'
import type { Message } from '../text/message.ts'
import type { CustomRule } from './custom-rule.ts'
import type { Level } from './settings.ts'

export interface CommitStyle {
  /** Without a list, any lower-case type will do. */
  readonly types?: readonly string[]
  readonly scopes?: readonly string[]
  readonly requireScope?: boolean
  readonly maxHeaderLength?: number
  /** The project's commitlint judges too, so the subjects that it always lets pass do here as well. */
  readonly byCommitlint?: boolean
  /** It defines a form of its own, about which nothing is known here. */
  readonly ownForm?: boolean
  readonly anyTypeCase?: boolean
  readonly allowFullStop?: boolean
  /** What stands between several scopes. */
  readonly scopeDelimiters?: readonly string[]
}

/** What a project asks for. An agent can write its files, so nothing here can loosen a rule's level. */
export interface Conventions {
  readonly commit: CommitStyle
  readonly pr: { readonly requiredSections?: readonly string[] }
  readonly protectedBranches: readonly string[]
  readonly rules: Readonly<Record<string, Level>>
  readonly customRules: readonly CustomRule[]
  readonly secrets: { readonly allowPaths?: readonly string[] }
  /** The path of `.gitkeel.json`, if there is one. */
  readonly file?: string
  /** The file that sets the commit style. A JavaScript file is named here, but never run. */
  readonly commitFile?: string
  /** That JavaScript file may ask for another form than Conventional Commits. */
  readonly mayHaveOwnForm?: boolean
  /** What is wrong with those files. The sound parts of a file still apply. */
  readonly problems: readonly Message[]
  /** The project's file may list protected branches whose names could not be read. */
  readonly protectionUnreadable?: boolean
}

export const NO_CONVENTIONS: Conventions = {
  commit: {},
  pr: {},
  protectedBranches: [],
  rules: {},
  customRules: [],
  secrets: {},
  problems: [],
}

export interface ProjectWorkspace extends Workspace {
  conventionsOf(repository: Repository): Conventions
}

/** A `.gitkeel.json` that is only about branches or other rules chooses no style. */
export const asksForCommitStyle = ({ commitFile, rules }: Conventions): boolean =>
  commitFile !== undefined || (rules.commit ?? 'off') !== 'off'
