import type { Repository, Workspace } from '../git/workspace.ts'
import type { Message } from '../text/message.ts'
import type { Level } from './settings.ts'

export interface CommitStyle {
  /** Without a list, any lower-case type will do. */
  readonly types?: readonly string[]
  readonly scopes?: readonly string[]
  readonly requireScope?: boolean
  readonly maxHeaderLength?: number
}

/** What a project asks for. An agent can write its files, so nothing here can loosen a rule's level. */
export interface Conventions {
  readonly commit: CommitStyle
  readonly pr: { readonly requiredSections?: readonly string[] }
  readonly protectedBranches: readonly string[]
  readonly rules: Readonly<Record<string, Level>>
  /** The path of `.gitkeel.json`, if there is one. */
  readonly file?: string
  /** The file that sets the commit style. A JavaScript file is named here, but never run. */
  readonly commitFile?: string
  /** What is wrong with those files. The sound parts of a file still apply. */
  readonly problems: readonly Message[]
  /** The project's file may list protected branches whose names could not be read. */
  readonly protectionUnreadable?: boolean
}

export const NO_CONVENTIONS: Conventions = { commit: {}, pr: {}, protectedBranches: [], rules: {}, problems: [] }

export interface ProjectWorkspace extends Workspace {
  conventionsOf(repository: Repository): Conventions
}
