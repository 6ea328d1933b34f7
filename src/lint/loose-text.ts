import { launching } from '../git/launches.ts'
import { subcommands, synonymsOf } from '../git/subcommands.ts'
import { decodeAnsiC } from '../syntax/ansi-c.ts'
import type { Command, Heredoc, Node, Word, WordPart } from '../syntax/nodes/index.ts'

/** Programs that neither run nor repeat their arguments. */
export const CONSUMERS = new Set(
  '[ test rm mkdir chmod date tar grep egrep cut tail sort readlink read unset complete compgen curl'.split(' '),
)

/** The subcommands that a rule is about, or whose arguments bear on a later call. Any other consumes its arguments. */
const CARRYING = new Set([
  ...'commit push branch config remote'.split(' ').flatMap((name) => [name, ...synonymsOf(name)]),
  ...launching.map((name) => name.split(' ')[1]),
])

const TAKES_PATTERN = /^[#%/]/
const QUOTING = /['"\\]/

/**
 * The words of a script that may end up in a git or gh call: all but those that a test or a program uses up.
 * Each command is a line with a tab before each word, a value follows `=`, and `$` stands for an expansion.
 * `nodes` come parents first.
 */
export function looseTextOf(nodes: readonly Node[]): string {
  let text = ''
  const settled = new Set<Node | null>()
  const settle = (words: readonly (Node | null)[]): void => words.forEach((word) => settled.add(word))
  for (const node of nodes) {
    switch (node.kind) {
      case 'word':
      case 'heredoc':
        if (!settled.has(node)) text += `\t${spellingOf(node)}\n`
        break
      case 'command':
        if (!consumesWords(node)) text += `\t${node.words.map(spellingOf).join('\t')}\n`
        settle(node.words)
        break
      case 'assignment':
        if (node.value?.kind === 'word') text += `\t=${spellingOf(node.value)}\n`
        settled.add(node.value)
        break
      case 'case-item':
        settle(node.patterns)
        break
      case 'for':
        settled.add(node.variable)
        break
      case 'parameter':
        if (TAKES_PATTERN.test(node.operator ?? '')) settled.add(node.operand)
    }
  }
  return text
}

function consumesWords({ words: [program, first] }: Command): boolean {
  if (program?.text !== 'git') return CONSUMERS.has(program?.text ?? '')
  return first !== undefined && subcommands.has(first.text) && !CARRYING.has(first.text)
}

/** Quoting that is left may be removed by `eval`, or decoded by `printf`, so such a word is spelled all three ways. */
function spellingOf(node: Word | Heredoc): string {
  if (node.kind === 'word' && node.parts.length === 0) return node.text
  const text = spell(node.parts)
  if (!QUOTING.test(text)) return text
  const decoded = decodeAnsiC(text.replaceAll(/\\0(?![0-7])/g, ' '))
  return `${text}\t${`${text}\t${decoded}`.replaceAll(/\\\n|['"\\]/g, '')}`
}

function spell(parts: readonly WordPart[]): string {
  let text = ''
  for (const part of parts)
    text += part.kind === 'double-quoted' ? spell(part.parts) : 'value' in part ? part.value : '$'
  return text
}
