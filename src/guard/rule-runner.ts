import type { Invocation, Resolution } from '../analysis/index.ts'
import { Call, withoutGlobals } from '../git/call.ts'
import type { GitContext } from '../git/git-context.ts'
import { withFacts } from '../git/workspace.ts'
import type { Message } from '../text/message.ts'
import { type Conventions, NO_CONVENTIONS, type ProjectWorkspace } from './conventions.ts'
import { levelOf, milder, stricter } from './policy.ts'
import type { RuleSet } from './rule-set.ts'
import type { Rule, RuleContext, UnparsedInput, Violation } from './rule.ts'
import type { GuardSettings, Level } from './settings.ts'
import { guardedCommandIn } from './unparsed.ts'

/** A violation that counts, and what it leads to. */
export interface RuleHit extends Violation {
  readonly rule: Rule
  readonly decision: 'ask' | 'deny'
  /** Absent for text that could not be analysed. */
  readonly call?: Call
}

export interface GuardPolicy {
  readonly settings: GuardSettings
  readonly workspace?: ProjectWorkspace
  /** For a guard that watches all of a user's projects: `commit` applies only where a project shows that it wants it. */
  readonly commitOnlyWhereAdopted?: boolean
  /** The text is stored code, which runs at another time: all its functions count, and only what is certain. */
  readonly storedCode?: boolean
}

/** Runs the rules on the calls of one script, and decides in one place what each answer leads to. */
export class RuleRunner implements RuleContext {
  readonly settings: GuardSettings
  readonly git: GitContext
  readonly script: RuleContext['script']
  readonly commitOnlyWhereAdopted: boolean
  /** What is wrong with the convention files that were needed. */
  readonly problems = new Set<Message>()
  readonly #workspace: ProjectWorkspace | undefined
  readonly #rules: RuleSet
  readonly #storedCode: boolean

  constructor(rules: RuleSet, git: GitContext, script: RuleContext['script'], policy: GuardPolicy) {
    const { settings, workspace, commitOnlyWhereAdopted = false, storedCode = false } = policy
    this.#rules = rules
    this.#storedCode = storedCode
    this.git = git
    this.script = script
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

  /** The hits of each call that has any. */
  runOnCalls({ invocations }: Resolution): RuleHit[][] {
    return invocations
      .flatMap((invocation) => this.#callsOf(invocation))
      .map((call) => this.#rules.matching(call).flatMap(([rule, named]) => this.#runRule(named, rule)))
      .filter((hits) => hits.length > 0)
  }

  runOnUnparsed({ unreadable, exceeded }: Resolution, shell: string): RuleHit[] {
    if (unreadable.length === 0 && !exceeded) return []
    // A rule with its own check for such text answers for its own commands.
    const isChosen = (rule: Rule) => !rule.checkUnparsed && this.#userLevel(rule) !== 'off'
    const input: UnparsedInput = {
      unreadable,
      exceeded,
      shell,
      guardedCommandIn: (text) => guardedCommandIn(text, this.#rules, isChosen),
    }
    return this.#rules.rules
      .filter((rule) => this.#applies(rule))
      .flatMap((rule) =>
        (rule.checkUnparsed?.(input) ?? []).flatMap((violation) =>
          this.#applyLevel(violation, rule, this.#userLevel(rule)),
        ),
      )
  }

  /** An unknown program, as in `$TOOL -rf build`, may be any that a rule names. */
  #callsOf(invocation: Invocation): readonly Call[] {
    const { program, args } = invocation
    if (program !== undefined) return this.#rules.programs.has(program) ? this.git.callsOf(invocation) : []
    const guess = (name: string) => new Call(name, invocation, withoutGlobals(invocation), args, false)
    return [...this.git.callsOf(invocation), ...this.#rules.otherPrograms.map(guess)]
  }

  #runRule(call: Call, rule: Rule): RuleHit[] {
    const ignoresMaybe = !rule.firesOnMaybe && (this.settings.unresolved === 'allow' || this.#storedCode)
    if (!this.#applies(rule) || (ignoresMaybe && !call.certain) || call.isDryRun) return []
    // The project's file is read only once it can matter.
    const level = () => stricter(this.#userLevel(rule), this.conventions(call).rules[rule.id] ?? 'off')
    if (this.#userLevel(rule) === 'off' && level() === 'off') return []
    return this.#violations(call, rule)
      .map((violation) => (call.certain ? violation : { ...violation, maybe: true }))
      .filter(({ maybe }) => !(maybe && ignoresMaybe))
      .flatMap((violation) => this.#applyLevel(violation, rule, level(), call))
  }

  #applies({ appliesToStoredCode = false }: Rule): boolean {
    return this.settings.enforce && (appliesToStoredCode || !this.#storedCode)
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
    const decision = milder(level, violation.unchecked ? milder(ceiling, 'ask') : ceiling)
    return decision === 'off' ? [] : [{ ...violation, rule, decision, call }]
  }

  #userLevel(rule: Rule): Level {
    return levelOf(rule.id, this.settings, rule.decision)
  }
}
