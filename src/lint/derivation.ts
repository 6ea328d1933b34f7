import type { Command, Heredoc, Node, Statement, Word } from '../syntax/nodes/index.ts'
import { literalOf } from '../syntax/words.ts'

/** The filters that can make a word which the script does not write. */
export const REWRITERS = ['base64', 'rev', 'tr', 'sed', 'cut', 'awk']

/** Commands that pipe a text through such filters. */
export interface Derivation {
  readonly stages: readonly Command[]
  readonly isFixed: boolean
}

/** Scripts pass their variables through `sed` all the time, but seldom decode one, or rewrite a fixed text. */
export function derivationAt(node: Node): Derivation | undefined {
  const commands = node.kind === 'pipeline' ? node.commands : node.kind === 'command' ? [node] : []
  const [first] = commands
  if (first?.kind !== 'command') return undefined
  const end = commands.findIndex((stage, nth) => nth > 0 && !runs(REWRITERS, stage))
  const stages = commands.slice(0, end === -1 ? undefined : end) as Command[]
  const input = runs(['echo', 'printf'], first) && stages.length > 1 ? first.words : fedTo(first)
  if (input.length === 0) return undefined
  const isFixed = input.every((text) => literalOf(text) !== undefined)
  return isFixed || stages.some((stage) => runs(['base64'], stage)) ? { stages, isFixed } : undefined
}

function fedTo(command: Command): readonly (Word | Heredoc)[] {
  if (!runs(REWRITERS, command)) return []
  return command.redirects.flatMap(({ operator, target, heredoc }) =>
    operator.startsWith('<<') ? (heredoc ?? target) : [],
  )
}

const runs = (programs: readonly string[], statement: Statement): boolean =>
  statement.kind === 'command' && programs.includes(statement.words[0]?.text ?? '')
