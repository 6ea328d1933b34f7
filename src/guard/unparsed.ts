// Finds guarded commands in text that has no tree, by its words alone.
import { programOf } from '../analysis/index.ts'
import { canonicalName } from '../git/programs.ts'
import { type RuleSet, ruleSetWith } from './rule-set.ts'
import type { Rule } from './rule.ts'

/** Only this many words after a program are read, which keeps the search linear. */
const MAX_WORDS = 20

/** For a command that cannot be judged at all. `g''it` is git, and so is the end of `C:\bin\git.exe`. */
export function namesGuardedProgram(text: string, rules: RuleSet = ruleSetWith()): boolean {
  const words = `${text} ${text.replace(/['"\\]/g, '')}`.split(/[^\w.+-]+/)
  return words.some((word) => rules.programs.has(programOf(word) ?? ''))
}

/** The first command in the text, such as `git push`, that one of the chosen rules is about. */
export function guardedCommandIn(text: string, rules: RuleSet, isChosen: (rule: Rule) => boolean): string | undefined {
  function search(name: string, args: readonly string[]): string | undefined {
    const isAbout = (rule: Rule) => isChosen(rule) && (rule.mayApply?.(name, args) ?? true)
    if (rules.named(name).some(isAbout)) return name
    if (!rules.hasSubcommands(name)) return undefined
    for (const [at, word] of args.entries()) {
      // Options, their values and expansions may stand before a subcommand.
      if (/^[-$`]/.test(word)) continue
      const found = search(canonicalName(`${name} ${word}`), args.slice(at + 1))
      if (found || !args[at - 1]?.startsWith('-')) return found
    }
    return undefined
  }

  for (const words of commandsIn(text)) {
    for (const [at, word] of words.entries()) {
      const program = programOf(word.split(/[=(`{]/).at(-1)!) ?? ''
      if (!rules.programs.has(program)) continue
      const name = canonicalName(program.replace(/^git-/, 'git '))
      const found = search(name, words.slice(at + 1, at + 1 + MAX_WORDS)) ?? search('*', [])
      if (found) return found
    }
  }
  return undefined
}

/** Splits at separators and blanks, without quoting. An option's quoted value, as in `-C "my repo"`, stays one word. */
function commandsIn(text: string): string[][] {
  return text
    .replace(/(?<=-[cC] )(?:"[^"\n]{1,256}"|'[^'\n]{1,256}')/g, '_')
    .replace(/\\\r?\n|['"\\]|`(?!\w)/g, '')
    .split(/[;&|\n]/)
    .map((command) => command.split(/[\s)<>}]+/))
}
