import { type Invocation, programOf } from '../analysis/index.ts'
import { mayRun } from '../analysis/prefilter.ts'
import { Call, nameWord, textOf } from '../git/call.ts'
import { launching } from '../git/launches.ts'
import { ghCommands, groups, subcommands, synonyms } from '../git/subcommands.ts'
import type { Script, Word } from '../syntax/nodes/index.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import type { Rule } from './rule.ts'
import { builtInRules } from './rules/index.ts'

const NO_RULES: readonly Rule[] = []

const BUILT_IN = new Map([
  ['git', subcommands],
  ['gh', ghCommands],
])

type Match = readonly [Rule, Call]

/** As calls are named: one space between words, the program in lower case, and `gh pr create` for `gh pr new`. */
export function namesOf(rule: Rule): readonly string[] {
  return [rule.on].flat().map((given) => {
    const [program, ...words] = given.trim().split(/\s+/)
    const name = [programOf(program!), ...words].join(' ')
    // To name a group such as `git stash` is to name all its actions.
    return groups.has(words.join(' ')) ? name : (synonyms.get(name) ?? name)
  })
}

/** `git`, `git stash` and `git stash drop`. */
const prefixesOf = (name: string): string[] => name.split(' ').map((_, at, words) => words.slice(0, at + 1).join(' '))

/** The built-in rules and a user's own, indexed by what they are about. */
export class RuleSet {
  readonly rules: readonly Rule[]
  /** A script that can run none of these needs no further look. */
  readonly programs: ReadonlySet<string>
  readonly #byName = new Map<string, Rule[]>()
  /** The names that a rule's name continues. */
  readonly #parents: ReadonlySet<string>
  /** The names on the way to a rule's, to a command that runs others, or to an alias, as `gh pr` may be. */
  readonly #leading: ReadonlySet<string>
  /** Filled as commands are met, since a hook sees only one or two. */
  readonly #mattering = new Map<string, boolean>()

  /** One of the user's rules replaces the built-in rule of the same id. */
  constructor(own: readonly Rule[]) {
    this.rules = [...new Map([...builtInRules, ...own].map((rule) => [rule.id, rule])).values()]
    for (const rule of this.rules) {
      for (const name of namesOf(rule)) this.#byName.set(name, [...(this.#byName.get(name) ?? []), rule])
    }
    const names = [...this.#byName.keys()].map((name) => name.split(' '))
    const dashed = names.filter(([program, subcommand]) => program === 'git' && subcommand)
    this.programs = new Set([...names.map(([program]) => program!), ...dashed.map((words) => `git-${words[1]}`)])
    this.#parents = new Set([...this.#byName.keys()].flatMap((name) => prefixesOf(name).slice(0, -1)))
    this.#leading = new Set([...this.#byName.keys(), ...launching, 'gh pr'].flatMap(prefixesOf))
  }

  /** False when the tree alone shows that no rule is about any command of a script. */
  mayConcern(script: Script): boolean {
    return mayRun(script, this.programs, this.#isIdle)
  }

  /** Whether it is a command such as `git status` or `gh pr view`, which no rule is about and no alias can replace. */
  readonly #isIdle = ([program, first, second]: readonly Word[]): boolean => {
    const builtIn = BUILT_IN.get(program!.text)
    const isIdle = (command = '') => builtIn?.has(command) === true && !this.#matters(`${program!.text} ${command}`)
    return isIdle(first?.text) || isIdle(`${first?.text} ${second?.text}`)
  }

  #matters(given: string): boolean {
    const matters = (name: string) => this.#leading.has(name) || prefixesOf(name).some((each) => this.#byName.has(each))
    return getOrInsert(this.#mattering, given, () => matters(given) || matters(synonyms.get(given) ?? given))
  }

  concerns({ program }: Invocation): boolean {
    return program === undefined || this.programs.has(program)
  }

  /** Each rule that is about the call, with the call as that rule names it. */
  matching(call: Call): Match[] {
    const matches: Match[] = []
    for (let end = call.name.length; end > 0; end = call.name.lastIndexOf(' ', end - 1)) {
      matches.push(...this.#named(call.name.slice(0, end), call))
    }
    return [...matches, ...this.#below(call)]
  }

  #named(name: string, call: Call): Match[] {
    return (this.#byName.get(name) ?? []).map((rule) => [rule, call])
  }

  /** The rules that name more words than the call does, such as `npm publish` or `git lfs push`. */
  #below(call: Call): Match[] {
    if (!this.#parents.has(call.name)) return []
    return subcommandsOf(call).flatMap((longer) => [...this.#named(longer.name, longer), ...this.#below(longer)])
  }
}

/**
 * The first operand continues the name. But with no table of options it may be an option's value, as in
 * `npm -w app publish`, and then the second may do so.
 */
function subcommandsOf({ name, invocation, globals, args, operands, certain }: Call): Call[] {
  const followsOption = /^-[^=]+$/.test(textOf(args[args.indexOf(operands[0]!) - 1]) ?? '')
  return operands.slice(0, followsOption ? 2 : 1).flatMap((word, index) => {
    if (word.kind === 'unknown') return []
    const rest = args.filter((arg) => arg !== word)
    return new Call(`${name} ${nameWord(word.text)}`, invocation, globals, rest, certain && index === 0)
  })
}

let latest: { readonly own: readonly Rule[]; readonly set: RuleSet } | undefined

/** Callers give the same rules time after time, and indexing them takes longer than judging a command. */
export function ruleSetWith(own: readonly Rule[] = NO_RULES): RuleSet {
  if (latest?.own.length !== own.length || latest.own.some((rule, index) => rule !== own[index])) {
    latest = { own: [...own], set: new RuleSet(own) }
  }
  return latest.set
}
