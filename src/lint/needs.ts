// What a script has to write somewhere in its loose text to break each rule. A match costs only an analysis, so where a
// pattern is in doubt it matches.
import { synonymsOf } from '../git/subcommands.ts'

const anyOf = (...patterns: readonly string[]): RegExp => new RegExp(patterns.join('|'))

const startsOf = (name: string): string => `(?:${Array.from(name, (_, last) => name.slice(0, last + 1)).join('|')})`

/** A start of `name` to which the script may join the rest: the `pu` of `a=pu; git ${a}sh`. */
function pieceOf(name: string): string {
  const start = startsOf(name.slice(0, -1))
  return String.raw`=${start}(?![^\s;])|[\s=]${start}[$\{]`
}

const subcommand = (name: string): RegExp =>
  anyOf(String.raw`(?<![\w.])${name}(?:\.exe)?(?![\w./=-])`, pieceOf(name), ...synonymsOf(name))

/** One of `letters` in a cluster or after an expansion, or a dash with the rest to come. */
const shortOption = (letters: string): string =>
  String.raw`(?<![\w-])(?:-|\w+:?--)[a-z\d]*[${letters}]|[$}][a-z]?[${letters}]\b|(?<![\w:])-[$%\{]|=-(?![^\s;])`

/** Git takes any start of a long option that is unique, and a script may join the rest to any other. */
const longOption = (name: string): string => String.raw`--${startsOf(name)}\b|[$}]${name}\b`

const COMMIT = subcommand('commit')
const PUSH = subcommand('push')
const BRANCH = subcommand('branch')
const PR = subcommand('pr')

const MESSAGE = anyOf(shortOption('mF'), longOption('message'), longOption('file'))
const FORCE = anyOf(shortOption('f'), longOption('force'), longOption('mirror'))
/** `+main`, the setting `mirror`, or a word that lacks only its dashes. */
const FORCE_OTHERWISE = /(?<![\w\])])\+\S|[\t=]\+|mirror|\bforce\b/i

/**
 * The guard's rules that apply to stored code, each with whether a loose text holds all that it takes to break it.
 * The others ask about a repository as it is at the moment of a call, or are covered by `syntax`.
 */
export const NEEDS = {
  commit: (text) => COMMIT.test(text) && MESSAGE.test(text),
  'force-push': (text) => PUSH.test(text) && (FORCE.test(text) || FORCE_OTHERWISE.test(text)),
  'protected-branch': (text) => PUSH.test(text) || BRANCH.test(text),
  pr: (text) => PR.test(text),
} satisfies Record<string, (looseText: string) => boolean>

export type AppliedRule = keyof typeof NEEDS

export const SUBCOMMANDS = ['commit', 'push', 'branch', 'pr']

const NAMED = /(?:(?<![\w.])|(?<=\s-[a-z]))(?:git(?:-commit|-push|-branch)?|gh)(?:\.exe)?(?![\w./:-])/i
const HIDDEN = anyOf(pieceOf('git'), String.raw`\$[ \t]+(?:${SUBCOMMANDS.join('|')})\s`)

/** What every rule needs: git or gh, a start of that name, or an expansion in its place. */
export const hasProgram = (looseText: string): boolean => NAMED.test(looseText) || HIDDEN.test(looseText)
