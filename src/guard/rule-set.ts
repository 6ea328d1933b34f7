import { inertTextOf } from '../analysis/expand/inert.ts'
import { programOf, type ProgramSet } from '../analysis/index.ts'
import { mayRun } from '../analysis/prefilter.ts'
import { Call, nameWord, textOf } from '../git/call.ts'
import { canonicalName, guardedPrograms, isGuarded } from '../git/programs.ts'
import type { Script, Word } from '../syntax/nodes/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import type { Rule } from './rule.ts'
import { builtInRules } from './rules/index.ts'

const NO_RULES: readonly Rule[] = []

/** A rule on this name sees every command. */
const EVERY_PROGRAM = '*'

/** More options with a value than anyone puts before a subcommand. It keeps the search linear. */
const MAX_LEADING_OPTIONS = 8

/** Short options with more than letters, as in `-a=rf`. Only the option parser knows what it makes of them. */
const ODD_CLUSTER = /^-(?!-)\w*\W/

const LAUNCHING = new Set(Object.values(guardedPrograms).flatMap(({ launching }) => launching))

type Match = readonly [Rule, Call]

/** As calls are named: one space between words, the program in lower case, and `gh pr create` for `gh pr new`. */
function namesOf(rule: Rule): readonly string[] {
  return [rule.on].flat().map((given) => {
    const [program, ...words] = given.trim().split(/\s+/)
    return canonicalName([programOf(program!), ...words].join(' '))
  })
}

/** `git` and `git stash` for `git stash drop`. */
const properPrefixesOf = (name: string): string[] =>
  Array.from(name.matchAll(/ /g), ({ index }) => name.slice(0, index))

/** Rules, indexed by the commands that they are about. */
export class RuleSet {
  readonly rules: readonly Rule[]
  /** A script that can run none of these needs no further look. */
  readonly programs: ProgramSet
  /** The programs that a rule names and that have no entry in `guardedPrograms`. */
  readonly otherPrograms: readonly string[]
  readonly #byName = new Map<string, Rule[]>()
  /** Proper prefixes of the names that matter: `npm` for a rule on `npm publish`. */
  readonly #parents: ReadonlySet<string>

  constructor(rules: readonly Rule[]) {
    this.rules = rules
    for (const rule of this.rules) {
      for (const name of namesOf(rule)) getOrInsert(this.#byName, name, () => []).push(rule)
    }
    const names = [...this.#byName.keys()]
    const groups = Object.values(guardedPrograms).flatMap((program) => program.groups)
    this.#parents = new Set([...groups, ...[...names, ...LAUNCHING, ...groups].flatMap(properPrefixesOf)])

    const named = new Set(names.map((name) => name.split(' ', 1)[0]!))
    this.otherPrograms = [...named].filter((program) => !isGuarded(program))
    this.programs = { has: named.has(EVERY_PROGRAM) ? () => true : (name) => named.has(name) || isGuarded(name) }
  }

  named(name: string): readonly Rule[] {
    return this.#byName.get(name) ?? NO_RULES
  }

  hasSubcommands(name: string): boolean {
    return this.#parents.has(name)
  }

  /** False when the tree alone shows that no rule is about any command of a script. */
  mayConcern(script: Script): boolean {
    return mayRun(script, this.programs, this.#byName.has(EVERY_PROGRAM) ? undefined : this.#isIdle)
  }

  /** Whether it is a command such as `git status`: no rule is about it, it launches nothing, and it is no alias. */
  readonly #isIdle = (words: readonly Word[]): boolean => {
    let name = words[0]!.text
    if (!this.#byName.has(name) && !this.#parents.has(name)) return false
    const aliasScopes = guardedPrograms[name]?.builtIn
    for (let at = 1; !LAUNCHING.has(name) && !this.#mayApply(name, words, at); at++) {
      if (!this.#parents.has(name)) return true
      const word = words[at]?.text ?? ''
      if (!(aliasScopes?.get(name)?.has(word) ?? /^[a-z][\w-]*$/.test(word))) return false
      name = canonicalName(`${name} ${word}`)
    }
    return false
  }

  #mayApply(name: string, words: readonly Word[], firstArgument: number): boolean {
    const rules = this.#byName.get(name)
    if (!rules) return false
    const args = words.slice(firstArgument).map(inertTextOf)
    if (args.some((arg) => arg === undefined || ODD_CLUSTER.test(arg))) return true
    return rules.some((rule) => rule.mayApply?.(name, args as string[]) ?? true)
  }

  /** Each rule that is about the call, with the call as that rule names it. */
  matching(call: Call): Match[] {
    const names = [call.name, ...properPrefixesOf(call.name).reverse(), EVERY_PROGRAM]
    const rules = new Set(names.flatMap((name) => this.named(name)))
    return [
      ...Array.from(rules, (rule): Match => [rule, call]),
      ...this.#below(call, false),
      ...this.#below(call, true),
    ]
  }

  /** The rules that name more words than the call does, such as `npm publish` or `git lfs push`. */
  #below(call: Call, pastOptions: boolean): Match[] {
    if (!this.#parents.has(call.name)) return []
    return subcommandsOf(call, pastOptions).flatMap((longer) => [
      ...this.named(longer.name).flatMap((rule): Match[] =>
        (rule.looksPastOptions ?? false) === pastOptions ? [[rule, longer]] : [],
      ),
      ...this.#below(longer, pastOptions),
    ])
  }
}

/**
 * The first operand continues the name. But with no table of options it may be an option's value, as in
 * `npm -w app publish`, and then the next may do so.
 */
function subcommandsOf({ name, invocation, globals, args, operands, certain }: Call, pastOptions: boolean): Call[] {
  const candidates = operands.slice(0, MAX_LEADING_OPTIONS)
  const last = candidates.findIndex((word) => !/^-[^=]+$/.test(textOf(args[args.indexOf(word) - 1]) ?? ''))
  return candidates.slice(0, last === -1 ? undefined : last + 1).flatMap((word, index) => {
    if (word.kind === 'unknown') return []
    const rest = args.filter((arg) => arg !== word)
    return new Call(
      `${name} ${nameWord(word.text)}`,
      invocation,
      globals,
      rest,
      certain && (index === 0 || pastOptions),
    )
  })
}

/** The built-in rules and a user's own, with a set for each choice of the rules that wait to be mentioned. */
class RuleSets {
  readonly own: readonly Rule[]
  readonly #rules: readonly Rule[]
  readonly #waiting: readonly Rule[]
  readonly #sets = new Map<string, RuleSet>()

  /** One of the user's rules replaces the built-in rule of the same id. */
  constructor(own: readonly Rule[]) {
    this.own = [...own]
    this.#rules = [...new Map([...builtInRules, ...own].map((rule) => [rule.id, rule])).values()]
    this.#waiting = this.#rules.filter((rule) => rule.onlyWhereMentioned)
  }

  for(command: string): RuleSet {
    const applies = (rule: Rule) => rule.onlyWhereMentioned?.test(command) ?? true
    let key = ''
    for (const rule of this.#waiting) if (applies(rule)) key += ` ${rule.id}`
    const narrowed = (rule: Rule): Rule[] => {
      const on = [rule.on].flat().filter((name) => name !== EVERY_PROGRAM)
      return applies(rule) ? [rule] : on.length > 0 ? [{ ...rule, on }] : []
    }
    return getOrInsert(this.#sets, key, () => new RuleSet(this.#rules.flatMap(narrowed)))
  }
}

let latest: RuleSets | undefined

/** The rules that see `command`. Callers give the same ones time after time, and indexing them is slower than judging. */
export function ruleSetWith(own: readonly Rule[] = NO_RULES, command = ''): RuleSet {
  if (latest?.own.length !== own.length || latest.own.some((rule, index) => rule !== own[index])) {
    latest = new RuleSets(own)
  }
  return latest.for(command)
}
