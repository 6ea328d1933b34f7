import type { Command, Node } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { literalOf } from '../syntax/words.ts'
import { derivationAt, REWRITERS } from './derivation.ts'
import { outputOf } from './invocation.ts'
import { CONSUMERS, looseTextOf } from './loose-text.ts'
import { type AppliedRule, hasProgram, NEEDS, SUBCOMMANDS } from './needs.ts'
import type { TracedSnippet } from './snippet.ts'
import { traceOf } from './traces.ts'

const APPLIED = Object.keys(NEEDS) as AppliedRule[]

/** Up to this length, the analysis costs little more than a closer look would. */
const SHORT_SCRIPT = 300

/** `${flag%-with-lease}`, or `$_` */
const REUSES_TEXT = /\$\{\w+(?:[/^,%#@]|:[\d (])|\$\{?_\b/
/** `--no-pager`, or `${dir:+-C "$dir"}` */
const OPTION = /^(?:-|"?\$\{\w+:?\+"?-)/

export const GUARD_TRACES = [
  traceOf('git'),
  traceOf('gh'),
  // a=gi
  String.raw`g(?<=[\s=]['"]?g)i?(?![^\s;$\{'"])`,
  // "$program" push
  String.raw`(?:${SUBCOMMANDS.join('|')})\b(?<=[$)\x60]\S{0,99}[ \t]+['"]?(?:${SUBCOMMANDS.join('|')}))`,
  // ... | base64, and echo text | tr
  String.raw`\|\s*(?:base64|(?=${REWRITERS.join('|')})(?<=\b(?:echo|printf)\b[^$|]*\|\s*))`,
  // rev <<< text
  String.raw`<<(?<=\b(?:${REWRITERS.join('|')})\b[^<|\n]*<<)`,
]

/**
 * The rules that a script may break. The guard's own screen stops at any `eval` or `"$program"`, which most stored
 * scripts have, and the analysis of one can take as long as parsing a thousand. But lint reports only what is known,
 * and whatever is known has to be written in the script, or else be derived from other text.
 */
export function rulesAtStake(snippet: TracedSnippet): AppliedRule[] {
  const { traced } = snippet
  const derivations = traced.map(derivationAt).filter((derivation) => derivation !== undefined)
  const isShort = snippet.source.length <= SHORT_SCRIPT
  if (derivations.some(({ isFixed }) => isShort || !isFixed)) return APPLIED
  const derived = derivations.map(({ stages }) => `\t${outputOf(stages, snippet)}\n`).join('')
  if (!hasProgram(looseTextOf(traced) + derived)) return []
  if (isShort || traced.some(hidesWords)) return APPLIED

  const nodes: Node[] = []
  walk(snippet.script, (node) => nodes.push(node))
  const text = looseTextOf(nodes) + derived
  return APPLIED.filter((rule) => NEEDS[rule](text))
}

/** Whether a call may come to have words that the loose text does not show. */
function hidesWords(node: Node): boolean {
  if (node.kind === 'function') return node.name.text === 'git' || CONSUMERS.has(node.name.text)
  return node.kind === 'command' && /^(?:git|gh)$/.test(node.words[0]?.text ?? '') && makesUpWord(node)
}

/** Whether the subcommand is an expansion, or an argument of `push` is made from other text. */
function makesUpWord({ words }: Command): boolean {
  const at = words.findIndex(({ text }, nth) => nth > 0 && !OPTION.test(text) && !/^-[cCR]$/.test(words[nth - 1]!.text))
  const subcommand = words[at]
  if (subcommand?.text === 'push') return words.slice(at).some(({ text }) => REUSES_TEXT.test(text))
  return subcommand !== undefined && literalOf(subcommand) === undefined
}
