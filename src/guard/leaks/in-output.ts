// The credentials that reach a text as the output of another command, such as `env` or `git diff`.
import { type Invocation, resolvePath, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import type { PublishedText } from '../../git/published-text.ts'
import { ifAvailable } from '../../git/workspace.ts'
import { leaksIn } from '../../secrets/in-file.ts'
import type { RuleContext } from '../rule.ts'
import { feedersOf, pipelineEnding, type TextLeak, uploadsOf } from './in-text.ts'

/** Commands that print the environment, or a credential of their own. */
const PRINTS_CREDENTIALS =
  /^(?:env|printenv|set|export(?: -p)?|declare -[px]+|gh auth token.*|gh auth status.* (?:-t|--show-token)|printenv \w*(?:TOKEN|SECRET|PASSWORD|_KEY))$/

/** Programs after which a text is still all there. Any other may pick from it or redact it. */
const PASSES_ON = /^(?:cat|sort|head|tail|tee|echo|printf|gh|git)$/

const CREDENTIAL_WORD = /token|secret|passw|key/i

/** With these, grep prints a count, a name or a part of a line, or nothing. */
const GREP_SUMMARY = /^-[a-zA-Z]*[cloq]|^--(?:count|files-with|only-matching|quiet)/

/** The words with which the guard may run `git diff` or `git show` itself: they write no file and start no program. */
const PLAIN_DIFF_WORD = /^(?:[^-]|--$|-(?:p|w|U\d+)$|--(?:cached|staged|patch|no-color|unified=\d+)$)/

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
  return pipelines.flatMap((feeders) =>
    feeders.filter((_, at) => {
      const rest = feeders.slice(at + 1)
      const end = rest.findIndex(({ inheritsInput }) => inheritsInput)
      return rest.slice(0, end === -1 ? undefined : end).every(passesOn)
    }),
  )
}

/** Credentials get through a grep that searches for them, and through one that only leaves out something else. */
function passesOn({ program = '', args }: Invocation): boolean {
  if (!/^e?grep$/.test(program)) return PASSES_ON.test(program)
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(templateOf(arg)))
  return !has(GREP_SUMMARY) && has(CREDENTIAL_WORD) !== has(/^-[a-zA-Z]*v|^--invert-match$/)
}

/** One in backticks is a code span, for which `mangled-text` has the better advice. */
export const printsCredentials = ({ program, args, start }: Invocation, { script }: RuleContext): boolean =>
  PRINTS_CREDENTIALS.test([program, ...args.map(templateOf)].join(' ')) && script.source[start - 1] !== '`'

export function leaksInDiffs(commands: readonly Invocation[], { git }: RuleContext): TextLeak[] {
  const calls = commands.flatMap((command) => (command.program === 'git' ? git.callsOf(command) : []))
  return calls.flatMap((call) => {
    const directory = textOf(call.globals.directory)
    const args = call.args.map((arg) => textOf(arg) ?? '')
    const isPlain = /^git (?:diff|show)$/.test(call.name) && args.every((arg) => PLAIN_DIFF_WORD.test(arg))
    if (!isPlain || directory === undefined) return []
    const diff = ifAvailable(() =>
      git.repositoryOf(call)?.listing([call.name.slice('git '.length), ...args], directory),
    )
    const { start, end } = call.invocation
    return leaksIn('', diff ?? '', true).map((leak) => ({ ...leak, path: '', at: { start, end } }))
  })
}
