import type { Resolution } from '../analysis/index.ts'
import type { Call } from '../git/call.ts'
import type { GitContext } from '../git/git-context.ts'
import { withFacts } from '../git/workspace.ts'
import type { Message } from '../text/message.ts'
import { type Conventions, NO_CONVENTIONS, type ProjectWorkspace } from './conventions.ts'
import { levelOf, milder, stricter } from './policy.ts'
import { namesOf, type RuleSet } from './rule-set.ts'
import type { Rule, RuleContext, Violation } from './rule.ts'
import type { GuardSettings, Level } from './settings.ts'

/** A violation that counts, and what it leads to. */
export interface RuleHit extends Violation {
  readonly rule: Rule
  readonly decision: 'ask' | 'deny'
  /** Absent for text that could not be analysed. */
  readonly call?: Call
}

export interface Policy {
  readonly settings: GuardSettings
  readonly workspace?: ProjectWorkspace
  /** For a guard that watches all of a user's projects: `commit` applies only where a project shows that it wants it. */
  readonly commitOnlyWhereAdopted?: boolean
}

/** Puts one script's calls to the rules, and decides in one place what each answer leads to. */
export class RuleRunner implements RuleContext {
  readonly settings: GuardSettings
  readonly git: GitContext
  readonly commitOnlyWhereAdopted: boolean
  /** What is wrong with the convention files that were needed. */
  readonly problems = new Set<Message>()
  readonly #workspace: ProjectWorkspace | undefined

  constructor(git: GitContext, { settings, workspace, commitOnlyWhereAdopted = false }: Policy) {
    this.git = git
    this.settings = settings
    this.commitOnlyWhereAdopted = commitOnlyWhereAdopted
    this.#workspace = workspace
  }

  conventions(call: Pick<Call, 'globals'>): Conventions {
    const repository = this.git.repositoryOf(call)
    const conventions = (repository && this.#workspace?.conventionsOf(repository)) ?? NO_CONVENTIONS
    for (const problem of conventions.problems) this.problems.add(problem)
    return conventions
  }

  /** The breaches of each call that has any. */
  ofCalls({ invocations }: Resolution, rules: RuleSet): RuleHit[][] {
    return invocations
      .filter((invocation) => rules.concerns(invocation))
      .flatMap((invocation) => this.git.callsOf(invocation))
      .map((call) =>
        rules.matching(call).flatMap(([rule, named]) => (named.isDryRun ? [] : this.#runRule(named, rule))),
      )
      .filter((breaches) => breaches.length > 0)
  }

  ofUnparsed({ unreadable, exceeded }: Pick<Resolution, 'unreadable' | 'exceeded'>, rules: readonly Rule[]): RuleHit[] {
    if (unreadable.length === 0 && !exceeded) return []
    const active = rules.filter((rule) => this.#userLevel(rule) !== 'off')
    const guarded = active.filter((rule) => !rule.checkUnparsed).flatMap(namesOf)
    return active.flatMap((rule) =>
      (rule.checkUnparsed?.({ unreadable, exceeded, guarded }) ?? []).flatMap((violation) =>
        this.#applyLevel(violation, rule, this.#userLevel(rule)),
      ),
    )
  }

  #runRule(call: Call, rule: Rule): RuleHit[] {
    const level = () => stricter(this.#userLevel(rule), this.conventions(call).rules[rule.id] ?? 'off')
    if (this.#userLevel(rule) === 'off' && level() === 'off') return []
    return this.#violations(call, rule)
      .map((violation) => (call.certain ? violation : { ...violation, maybe: true }))
      .filter(({ maybe }) => !maybe || rule.firesOnMaybe || this.settings.unresolved !== 'allow')
      .flatMap((violation) => this.#applyLevel(violation, rule, level(), call))
  }

  #violations(call: Call, rule: Rule): readonly Violation[] {
    const answer = withFacts(
      () => rule.check(call, this),
      () => 'maybe' as const,
    )
    if (answer === 'maybe') return [{ maybe: true }]
    if (answer === 'yes' || answer === true) return [{}]
    if (Array.isArray(answer)) return answer
    if (!answer || answer === 'no') return []
    // A promise or a lone violation would otherwise pass for "no".
    throw new TypeError(`The check of the rule "${rule.id}" must return a boolean, "yes", "no", "maybe" or a list`)
  }

  #applyLevel(violation: Violation, rule: Rule, level: Level, call?: Call): RuleHit[] {
    const { unresolved } = this.settings
    const ceiling = !violation.maybe || rule.firesOnMaybe ? 'deny' : unresolved === 'allow' ? 'off' : unresolved
    const decision = milder(level, ceiling)
    return decision === 'off' ? [] : [{ ...violation, rule, decision, call }]
  }

  #userLevel(rule: Rule): Level {
    return levelOf(rule.id, this.settings, rule.decision)
  }
}
