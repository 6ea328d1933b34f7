import type { Invocation } from '../analysis/index.ts'
import { mayRun } from '../analysis/screen.ts'
import { Call, textOf } from '../git/call.ts'
import { launching } from '../git/launches.ts'
import { isGit } from '../git/scene.ts'
import { ghCommands, subcommands, synonyms } from '../git/subcommands.ts'
import type { Script, Word } from '../syntax/nodes/index.ts'
import type { Rule } from './rule.ts'
import { builtInRules } from './rules/index.ts'

export const namesOf = (rule: Rule): readonly string[] => (typeof rule.on === 'string' ? [rule.on] : rule.on)

/** `git`, `git stash` and `git stash drop`. */
const prefixesOf = (name: string): string[] => name.split(' ').map((_, at, words) => words.slice(0, at + 1).join(' '))

/** The built-in rules and a user's own, indexed by what they are about. */
export class RuleSet {
  readonly rules: readonly Rule[]
  /** A script that can run none of these needs no further look. */
  readonly programs: ReadonlySet<string>
  readonly #byName = new Map<string, Rule[]>()
  /** Commands such as `git status` and `gh pr view`, which no rule is about and no alias can replace. */
  readonly #idle: ReadonlySet<string>

  /** One of the user's rules replaces the built-in rule of the same id. */
  constructor(own: readonly Rule[]) {
    this.rules = [...new Map([...builtInRules, ...own].map((rule) => [rule.id, rule])).values()]
    for (const rule of this.rules) {
      for (const name of namesOf(rule)) this.#byName.set(name, [...(this.#byName.get(name) ?? []), rule])
    }
    const names = [...this.#byName.keys()].map((name) => name.split(' '))
    const dashed = names.filter(([program, subcommand]) => program === 'git' && subcommand)
    this.programs = new Set([...names.map(([program]) => program!), ...dashed.map((words) => `git-${words[1]}`)])

    // `gh pr` may lead to an alias.
    const leading = new Set([...this.#byName.keys(), ...launching, 'gh pr'].flatMap(prefixesOf))
    const commands = [...[...subcommands].map((name) => `git ${name}`), ...[...ghCommands].map((name) => `gh ${name}`)]
    const matters = (name: string) => leading.has(name) || prefixesOf(name).some((prefix) => this.#byName.has(prefix))
    this.#idle = new Set(commands.filter((name) => !matters(name) && !matters(synonyms.get(name) ?? name)))
  }

  /** False when the tree alone shows that no rule is about any command of a script. */
  mayConcern(script: Script): boolean {
    return mayRun(script, this.programs, this.#isIdle)
  }

  readonly #isIdle = ([program, first, second]: readonly Word[]): boolean => {
    const name = `${program!.text} ${first?.text}`
    return this.#idle.has(name) || this.#idle.has(`${name} ${second?.text}`)
  }

  concerns({ program }: Invocation): boolean {
    return program === undefined || this.programs.has(program)
  }

  /** Each rule that is about the call, with the call as that rule names it. */
  matching(call: Call): (readonly [Rule, Call])[] {
    const matches: (readonly [Rule, Call])[] = []
    for (let end = call.name.length; end > 0; end = call.name.lastIndexOf(' ', end - 1)) {
      for (const rule of this.#byName.get(call.name.slice(0, end)) ?? []) matches.push([rule, call])
    }
    const { program } = call.invocation
    return program === undefined || program === 'gh' || isGit(program) ? matches : [...matches, ...this.#below(call)]
  }

  /** Only git's and gh's options are known, so the `publish` of `npm publish` is taken to be the first operand. */
  #below(call: Call): (readonly [Rule, Call])[] {
    const word = call.operands[0]
    const name = `${call.name} ${textOf(word)}`
    if (![...this.#byName.keys()].some((known) => `${known} `.startsWith(`${name} `))) return []
    const args = call.args.filter((arg) => arg !== word)
    const longer = new Call(name, call.invocation, call.preamble, args)
    return [...(this.#byName.get(name) ?? []).map((rule) => [rule, longer] as const), ...this.#below(longer)]
  }
}

let standard: RuleSet | undefined

export const ruleSetWith = (own: readonly Rule[] | undefined): RuleSet =>
  own?.length ? new RuleSet(own) : (standard ??= new RuleSet([]))
