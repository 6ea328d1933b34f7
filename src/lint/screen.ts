import type { Command, Heredoc, Node, Statement, Word } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { literalOf } from '../syntax/words.ts'
import { consumesWords, LooseText } from './loose-text.ts'
import { hasProgram, NEEDS, SUBCOMMANDS } from './needs.ts'
import type { ParsedSnippet } from './snippet.ts'
import { traceOf, walkAlong } from './traces.ts'
import { flatPartsOf } from './word-parts.ts'

export type AppliedRule = keyof typeof NEEDS

const APPLIED = Object.keys(NEEDS) as AppliedRule[]

/** Up to this length, the analysis costs little more than a closer look would. */
const SHORT_SCRIPT = 300

const DECODERS = ['base64', 'rev']
const REWRITERS = [...DECODERS, 'tr', 'sed', 'cut', 'awk']
const EDITED = /\$\{\w+(?:[/^,%#@]|:[\d (])/

const TRACE = traceOf(
  ['git', 'gh'],
  String.raw`g(?<=[\s=]['"]?g)i?(?![^\s;$\{'"])`,
  String.raw`\b(?:${SUBCOMMANDS.join('|')})\b(?<=[$)\x60]\S{0,99}[ \t]+['"]?\w+)`,
  String.raw`\|\s*(?:${DECODERS.join('|')}|(?=${REWRITERS.join('|')})(?<=\b(?:echo|printf)\b[^$|]*\|\s*))`,
  String.raw`<<(?<=\b(?:${REWRITERS.join('|')})\b[^<|\n]*<<)`,
)

/**
 * The rules that a script may break. The guard's own screen stops at any `eval` or `"$program"`, which most stored
 * scripts have, and the analysis of one can take as long as parsing a thousand. But lint reports only what is known,
 * and whatever is known has to be written in the script, or else be derived from other text.
 */
export function rulesAtStake(snippet: ParsedSnippet): AppliedRule[] {
  const nearNames = new LooseText()
  let derives = false
  walkAlong(TRACE, snippet, (node) => {
    nearNames.add(node)
    derives ||= derivesText(node)
  })
  if (!derives && !hasProgram(nearNames.text)) return []
  if (derives || snippet.source.length <= SHORT_SCRIPT) return APPLIED

  const everywhere = new LooseText()
  walk(snippet.script, (node) => everywhere.add(node))
  return APPLIED.filter((rule) => NEEDS[rule](everywhere.text))
}

function derivesText(node: Node): boolean {
  if (node.kind === 'pipeline') {
    const [first, second] = node.commands
    return runs(['echo', 'printf'], first) && transforms(second, first.words)
  }
  if (node.kind !== 'command') return false
  if (runs(['git', 'gh'], node) && makesUpWord(node)) return true
  return node.redirects.some(
    ({ operator, target, heredoc }) => operator.startsWith('<<') && transforms(node, [heredoc ?? target]),
  )
}

/** Scripts pass their variables through `sed` all the time, but seldom decode one, or rewrite a fixed text. */
const transforms = (filter: Statement | undefined, input: readonly (Word | Heredoc)[]): boolean =>
  runs(DECODERS, filter) || (runs(REWRITERS, filter) && input.every(isConstant))

/** `git $a$b`, or `git push ${flag%-with-lease}` */
function makesUpWord(call: Command): boolean {
  const [, first, ...rest] = call.words
  if (!first || consumesWords(call)) return false
  const isJoined = !isConstant(first) && flatPartsOf(first).length > 1 && !first.text.startsWith('-')
  return isJoined || [first, ...(first.text === 'push' ? rest : [])].some(({ text }) => EDITED.test(text))
}

const runs = (programs: readonly string[], statement: Statement | undefined): statement is Command =>
  statement?.kind === 'command' && programs.includes(statement.words[0]?.text ?? '')

const isConstant = (word: Word | Heredoc): boolean => literalOf(word) !== undefined
