// The credentials that reach a text from a variable, or as the output of a command such as `env` or `git diff`.
import { type Invocation, resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { hasGap } from '../../analysis/template.ts'
import { type Call, textOf } from '../../git/call.ts'
import type { GitContext } from '../../git/git-context.ts'
import type { PublishedText } from '../../git/published-text.ts'
import { ifAvailable } from '../../git/workspace.ts'
import { leaksIn } from '../../secrets/in-file.ts'
import type { RuleContext } from '../rule.ts'
import type { TextLeak } from './file-leak.ts'
import { feedersOf, leaksInFiles, pipelineEnding, uploadsOf } from './in-text.ts'

/** Commands that print the environment, or a credential of their own. */
const PRINTS_CREDENTIALS =
  /^(?:env|printenv|set|export(?: -p)?|declare -[px]+|gh auth token.*|gh auth status.* (?:-t|--show-token)|printenv \w*(?:TOKEN|SECRET|PASSWORD|_KEY))$/

/** Programs after which a text is still all there. Any other may pick from it or redact it. */
const PASSES_ON = /^(?:cat|sort|head|tail|tee|echo|printf|gh|git)$/

const CREDENTIAL_WORD = /token|secret|passw|key/i

/** With these, grep prints a count, a name or a part of a line, or nothing. */
const GREP_SUMMARY = /^-[a-zA-Z]*[cloq]|^--(?:count|files-with|only-matching|quiet)/

/** Commands that print all of the files that they name, in a form that the analysis does not work out. */
const PRINTS_FILES = /^(?:nl |cat -\w|jq (?:\S+ )*-\w*R)/

/** The git commands that the guard may run itself, with their words: they write no file and start no program. */
const SHOWS_REPOSITORY = [
  /^git (?:diff|show)(?: (?:[^- ][^ ]*|--|-[pw]|-U\d+|--(?:cached|staged|patch|no-color)))*$/,
  /^git remote (?:-v|--verbose)$/,
  /^git config (?:--(?:local|global) )?(?:-l|--list)$/,
]

const CREDENTIAL_VARIABLE = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|(?:API|SECRET|ACCESS|PRIVATE)_KEY)$|_PAT$/

/** The commands whose output ends up in one of the texts, or in a file that the call sends. */
export function commandsQuotedIn(texts: readonly PublishedText[], call: Call, { git }: RuleContext): Invocation[] {
  const files = [...texts.flatMap(({ argument, inFile }) => (inFile ? argument : [])), ...uploadsOf(call)]
  const paths = new Set(files.map((file) => templateOf(resolvePath(file, call.globals.directory))))
  const earlier = paths.size > 0 ? git.history.recentBefore(call.invocation) : []
  const writesOne = ({ redirects }: Invocation) =>
    redirects.some(({ descriptor, path }) => descriptor === 1 && path && paths.has(templateOf(path)))
  const pipelines = [
    ...texts.filter(({ value }) => value.kind === 'unknown').map((text) => feedersOf(text, call, git)),
    ...earlier.flatMap((writer, at) => (writesOne(writer) ? [pipelineEnding(earlier.slice(0, at + 1))] : [])),
  ]
  const piped = pipelines.flatMap((feeders) =>
    feeders.filter((_, at) => {
      const rest = feeders.slice(at + 1)
      const end = rest.findIndex(({ inheritsInput }) => inheritsInput)
      return rest.slice(0, end === -1 ? undefined : end).every(passesOn)
    }),
  )
  return [...new Set([...piped, ...texts.flatMap(({ value }) => printersOf(value, call))])]
}

const printersOf = (value: Value, { invocation }: Call): Invocation[] =>
  invocation.sourcesOf(value).filter((source) => typeof source !== 'string')

/** The variables, such as `$NPM_TOKEN`, whose content is a part of a value. */
function credentialVariablesIn(value: Value, { invocation }: Call): string[] {
  const names = invocation.sourcesOf(value).filter((source) => typeof source === 'string')
  return names.filter((name) => CREDENTIAL_VARIABLE.test(name)).map((name) => `$${name}`)
}

export const leaksFromVariables = ({ value, argument }: PublishedText, call: Call): TextLeak[] =>
  credentialVariablesIn(value, call).map((name) => ({ name, path: '', line: 1, at: argument }))

/** The variables, and the commands such as `env`, that put a credential in a file which the script has written. */
export function credentialSourcesIn(value: Value, call: Call, context: RuleContext): string[] {
  const printers = printersOf(value, call).filter((printer) => printsCredentials(printer, context))
  return [...credentialVariablesIn(value, call), ...printers.map(({ program }) => `$(${program} …)`)]
}

/** Credentials get through a grep that searches for them, and through one that only leaves out something else. */
function passesOn({ program = '', args }: Invocation): boolean {
  if (!/^e?grep$/.test(program)) return PASSES_ON.test(program)
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(templateOf(arg)))
  return !has(GREP_SUMMARY) && has(CREDENTIAL_WORD) !== has(/^-[a-zA-Z]*v|^--invert-match$/)
}

const lineOf = ({ program, args }: Invocation): string => [program, ...args.map(templateOf)].join(' ')

/** One in backticks is a code span, for which `mangled-text` has the better advice. */
export const printsCredentials = (command: Invocation, { script }: RuleContext): boolean =>
  PRINTS_CREDENTIALS.test(lineOf(command)) && script.source[command.start - 1] !== '`'

/** The credentials on disk that a command would print. */
export function leaksPrintedBy(command: Invocation, { git }: RuleContext): TextLeak[] {
  const at = { start: command.start, end: command.end }
  if (PRINTS_FILES.test(lineOf(command))) return leaksInFiles(command.args, command, at, git)
  const calls = command.program === 'git' ? git.callsOf(command) : []
  return calls.flatMap((call) => leaksIn('', shownBy(call, git) ?? '', true)).map((leak) => ({ ...leak, path: '', at }))
}

function shownBy(call: Call, git: GitContext): string | undefined {
  const directory = textOf(call.globals.directory)
  const args = call.args.map(templateOf)
  // A space inside a word could make an option look like an operand.
  const line = [call.name, ...args.map((arg) => arg.replaceAll(' ', '_'))].join(' ')
  if (directory === undefined || hasGap(line) || !SHOWS_REPOSITORY.some((form) => form.test(line))) return undefined
  return ifAvailable(() => git.repositoryOf(call)?.listing([call.name.slice('git '.length), ...args], directory))
}
