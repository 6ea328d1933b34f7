import { launching } from '../git/launches.ts'
import { subcommands } from '../git/subcommands.ts'
import { decodeAnsiC } from '../syntax/ansi-c.ts'
import type { Command, Heredoc, Node, Word, WordPart } from '../syntax/nodes/index.ts'

/** Programs that neither run nor repeat their arguments. */
const CONSUMERS = new Set(
  '[ test rm mkdir chmod date tar grep egrep cut tail sort readlink read unset complete compgen curl'.split(' '),
)

/** The subcommands that a rule is about, or whose arguments bear on a later call. Any other consumes its arguments. */
const CARRYING = new Set([
  ...'commit push send-pack branch config remote'.split(' '),
  ...launching.map((name) => name.split(' ')[1]),
])

const TAKES_PATTERN = /^[#%/]/
const QUOTING = /['"\\]/

/**
 * Gathers the words of a script that may end up in a git or gh call: all but those that a test or a program uses up.
 * Each command is a line with a tab before each word, a value follows `=`, and `$` stands for an expansion.
 */
export class LooseText {
  text = ''
  readonly #settled = new Set<Node | null>()

  /** To be given the nodes parents first. */
  add(node: Node): void {
    switch (node.kind) {
      case 'word':
      case 'heredoc':
        if (!this.#settled.has(node)) this.text += `\t${spellingOf(node)}\n`
        return
      case 'command':
        if (!consumesWords(node)) this.text += `\t${node.words.map(spellingOf).join('\t')}\n`
        return this.#settle(node.words)
      case 'assignment':
        if (node.value?.kind === 'word') this.text += `\t=${spellingOf(node.value)}\n`
        return this.#settle([node.value])
      case 'case-item':
        return this.#settle(node.patterns)
      case 'for':
        return this.#settle([node.variable])
      case 'parameter':
        if (TAKES_PATTERN.test(node.operator ?? '')) this.#settle([node.operand])
    }
  }

  #settle(words: readonly (Node | null)[]): void {
    for (const word of words) this.#settled.add(word)
  }
}

export function consumesWords({ words: [program, first] }: Command): boolean {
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
