import type { Answer, Resolution } from '../analysis/index.ts'
import type { Call, CallNamed } from '../git/call.ts'
import type { GitContext } from '../git/git-context.ts'
import type { Message } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { Conventions } from './conventions.ts'
import type { Correction } from './correction.ts'
import type { FrontEnd } from './front-end.ts'
import { type GuardSettings, type Level, levels } from './settings.ts'

/** One way in which a call breaks a rule. Every field has a default. */
export interface Violation {
  /** The violation depends on a value that cannot be known, so the setting `unresolved` decides. */
  readonly maybe?: boolean
  /** The check could not be made, so it is at most a question. */
  readonly unchecked?: boolean
  /** The offending words. The default is the whole command. */
  readonly at?: Span
  /** The default is the rule's own message. */
  readonly message?: Message
  /** The offending option, such as `--force`, for the log. Never text that the user wrote. */
  readonly option?: string
  readonly correction?: Correction
  /** One text for each thing that would be lost, which changes when the thing does. */
  readonly stakes?: readonly string[]
}

export interface RuleContext {
  readonly settings: GuardSettings
  readonly git: GitContext
  /** The whole command, and its shell. */
  readonly script: { readonly source: string; readonly frontEnd: FrontEnd }
  readonly commitOnlyWhereAdopted: boolean
  /** The conventions of the repository that the call targets, from .gitkeel.json or commitlint. Reads from disk. */
  conventions(call: Pick<Call, 'globals'>): Conventions
}

/** The text that did not parse, and the limit at which the analysis stopped. */
export interface UnparsedInput extends Pick<Resolution, 'unreadable' | 'exceeded'> {
  /** The name of the shell, such as `Bash`. */
  readonly shell: string
  /** The first command that a text seems to run and that a rule in force is about, such as `git push`. */
  guardedCommandIn(text: string): string | undefined
}

export interface Rule<Name extends string = string> {
  readonly id: string
  /** A program and any words of its subcommand: `git push`, `git stash drop`, `npm publish`. `*` is all. */
  readonly on: Name | readonly Name[]
  /** The rule's level, unless the settings give another. */
  readonly decision: Level
  /** The harm and the way out. One string serves both languages. */
  readonly message: Message | string
  /** Never called for a dry run or a call for help. */
  check(call: CallNamed<Name>, context: RuleContext): Answer | boolean | readonly Violation[]
  /**
   * Spares a harmless command the analysis: `rm` without `-r`. It is asked only about literal arguments, and may say
   * no only where `check` would too, in any repository. `name` is an entry of `on`.
   */
  mayApply?(name: string, args: readonly string[]): boolean
  /** Its `*` stands only for commands whose text matches, which spares all others the cost of a rule on everything. */
  readonly onlyWhereMentioned?: RegExp
  /** It takes `kubectl -n prod delete` for `kubectl delete`, though no table says that `-n` has a value. */
  readonly looksPastOptions?: boolean
  /** Checks the text that could not be analysed. */
  checkUnparsed?(input: UnparsedInput): readonly Violation[]
  /** An answer of maybe counts as yes, whatever `unresolved` says. */
  readonly firesOnMaybe?: boolean
  /** Added to a denial. */
  guidance?(settings: GuardSettings): Message | string
  /** Commands to which the rule gives each answer when no repository is at hand. */
  readonly examples?: Readonly<Partial<Record<Answer, readonly string[]>>>
  /** Lint applies the rule too, since its answer does not depend on the state of a repository. */
  readonly appliesToStoredCode?: boolean
}

/** All that the settings, their page, the JSON Schema and `gitkeel rules` need to know about a rule. */
export interface BuiltInRule<Id extends string = string, Name extends string = string> extends Rule<Name> {
  readonly id: Id
  readonly label: Message
  /** What the rule stops, in one line. */
  readonly help: Message
  readonly examples: NonNullable<Rule['examples']>
}

export const defineBuiltInRule = <const Id extends string, const Name extends string>(rule: BuiltInRule<Id, Name>) =>
  rule as unknown as BuiltInRule<Id>

/** Declares a rule. Pass it to `inspect` in `rules`. */
export function defineRule<const Name extends string>(rule: Rule<Name>): Rule {
  if (!/^[a-z][a-z0-9-]*$/.test(rule.id ?? '')) {
    throw new TypeError(`A rule's id must be in kebab-case, such as "no-publish": got ${JSON.stringify(rule.id)}`)
  }
  for (const field of ['on', 'decision', 'message', 'check'] as const) {
    if (!rule[field]) throw new TypeError(`The rule "${rule.id}" has no "${field}"`)
  }
  if (!levels.includes(rule.decision)) {
    throw new TypeError(`The decision of the rule "${rule.id}" must be "deny", "ask" or "off"`)
  }
  return rule as unknown as Rule
}
