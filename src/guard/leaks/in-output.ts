// The credentials that reach a text from a variable, or as the output of a command such as `env`.
import { type Invocation, resolvePath, templateOf, type Value, valueOf } from '../../analysis/index.ts'
import { hasGap } from '../../analysis/template.ts'
import { type Call, textOf } from '../../git/call.ts'
import type { PublishedText } from '../../git/published-text.ts'
import { ifAvailable } from '../../git/workspace.ts'
import { isWaived, leaksIn, PUBLIC_NAME } from '../../secrets/in-file.ts'
import type { RuleContext } from '../rule.ts'
import type { TextLeak } from './file-leak.ts'
import { feedersOf, leaksInFiles, pipelineEnding, uploadsOf } from './in-text.ts'

/** Commands that print the environment, or a credential of their own. */
const PRINTS_CREDENTIALS =
  /^(?:env|printenv|set|export(?: -p)?|declare -[px]+|gh auth token.*|gh auth status.* (?:-t|--show-token)|printenv \w*(?:TOKEN|SECRET|PASSWORD|_KEY))$/

/** Programs after which a text is still all there. Any other may pick from it or redact it. */
const PASSES_ON = /^(?:cat|sort|head|tail|tee|echo|printf|gh|git)$/

const CREDENTIAL_WORD = /(?:token|secret|pass(?:word|wd)?|key)s?(?![a-z])/i

/** With these, grep prints a count, a name or a part of a line, or nothing. */
const GREP_SUMMARY = /^-[a-zA-Z]*[cloq]|^--(?:count|files-with|only-matching|quiet)/

/** Commands that print all of the files that they name, in a form that the analysis does not work out. */
const PRINTS_FILES = /^(?:nl |cat -\w|jq (?:\S+ )*-\w*R)/

/** A remote's address may hold a token. These only read, so the guard may run them itself. */
const PRINTS_ADDRESSES = /^git (?:remote (?:-v|--verbose)|config (?:--(?:local|global) )?(?:-l|--list))$/

/** The token of a page of results is only a position. */
const CREDENTIAL_VARIABLE = /(?:^|_)(?:(?<!PAGE_|NEXT_)TOKEN|SECRET|PASSWORD|(?:API|SECRET|ACCESS|PRIVATE)_KEY)$|_PAT$/

const lineOf = ({ program, args }: Invocation): string => [program, ...args.map(templateOf)].join(' ')

/** The commands whose whole output is in one of the texts, or in a file that the call uploads. */
export function commandsQuotedIn(texts: readonly PublishedText[], call: Call): Invocation[] {
  const uploaded = uploadsOf(call).flatMap((file) => call.invocation.readFile(file))
  return [...new Set([...texts.map(({ value }) => value), ...uploaded].flatMap((value) => printersOf(value, call)))]
}

/** The commands whose output puts the environment or a token in a text, or in a file that is sent. */
export function credentialPrintersFor(
  texts: readonly PublishedText[],
  quoted: readonly Invocation[],
  call: Call,
  context: RuleContext,
): Invocation[] {
  const { git } = context
  const files = [...texts.flatMap(({ argument, inFile }) => (inFile ? argument : [])), ...uploadsOf(call)]
  const paths = new Set(files.map((file) => templateOf(resolvePath(file, call.globals.directory))))
  const earlier = paths.size > 0 ? git.history.recentBefore(call.invocation) : []
  const writesOne = ({ redirects }: Invocation) =>
    redirects.some(({ descriptor, path }) => descriptor === 1 && path && paths.has(templateOf(path)))
  const pipelines = [
    ...texts.filter(({ value }) => value.kind === 'unknown').map((text) => feedersOf(text, call, git)),
    ...earlier.flatMap((writer, at) => (writesOne(writer) ? [pipelineEnding(earlier.slice(0, at + 1))] : [])),
  ]
  const filtered = pipelines.flatMap((feeders) =>
    feeders.filter((_, at) => {
      const rest = feeders.slice(at + 1)
      const end = rest.findIndex(({ inheritsInput }) => inheritsInput)
      return rest.slice(0, end === -1 ? undefined : end).every(passesOn)
    }),
  )
  return [...new Set([...filtered, ...quoted])].filter((each) => printsCredentials(each, context))
}

/** Credentials get through a grep that searches for them, and through one that only leaves out something else. */
function passesOn({ program = '', args }: Invocation): boolean {
  if (!/^e?grep$/.test(program)) return PASSES_ON.test(program)
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(templateOf(arg)))
  return !has(GREP_SUMMARY) && has(CREDENTIAL_WORD) !== has(/^-[a-zA-Z]*v|^--invert-match$/)
}

/** One in backticks is a code span, for which `mangled-text` has the better advice. */
const printsCredentials = (command: Invocation, { script }: RuleContext): boolean =>
  PRINTS_CREDENTIALS.test(lineOf(command)) && script.source[command.start - 1] !== '`'

const printersOf = (value: Value, { invocation }: Call): Invocation[] =>
  invocation.sourcesOf(value).filter((source) => typeof source !== 'string')

/** The variables such as `$NPM_TOKEN` whose content is a part of a value. */
function credentialVariablesIn(value: Value, { invocation }: Call): string[] {
  const names = invocation.sourcesOf(value).filter((source) => typeof source === 'string')
  return names.filter((name) => CREDENTIAL_VARIABLE.test(name) && !PUBLIC_NAME.test(name)).map((name) => `$${name}`)
}

/** The lines of a text that have an unknown part, and no waiver. */
const unknownLinesOf = (text: string): Value =>
  valueOf(
    hasGap(text)
      ? text
          .split('\n')
          .filter((line) => hasGap(line) && !isWaived(line))
          .join('\n')
      : '',
  )

export const leaksFromVariables = ({ value, argument }: PublishedText, call: Call): TextLeak[] =>
  credentialVariablesIn(unknownLinesOf(templateOf(value)), call).map((name) => ({
    name,
    path: '',
    line: 1,
    at: argument,
  }))

/** The variables, and the commands such as `env`, that put a credential in a file which the script has written. */
export function credentialSourcesIn(text: string, call: Call, context: RuleContext): string[] {
  const value = unknownLinesOf(text)
  const printers = printersOf(value, call).filter((printer) => printsCredentials(printer, context))
  return [...credentialVariablesIn(value, call), ...printers.map(({ program }) => `$(${program} …)`)]
}

/** The credentials in the files or the git settings that a command would print. */
export function leaksPrintedBy(command: Invocation, { git }: RuleContext): TextLeak[] {
  const at = { start: command.start, end: command.end }
  if (PRINTS_FILES.test(lineOf(command))) return leaksInFiles(command.args, command, at, git)
  const [call] = command.program === 'git' ? git.callsOf(command) : []
  const directory = textOf(call?.globals.directory)
  if (!call || directory === undefined) return []
  const args = [call.name.slice('git '.length), ...call.args.map(templateOf)]
  if (!PRINTS_ADDRESSES.test(`git ${args.join(' ')}`)) return []
  const output = ifAvailable(() => git.repositoryOf(call)?.listing(args, directory))
  return leaksIn('', output ?? '', true).map((leak) => ({ ...leak, path: '', at }))
}
