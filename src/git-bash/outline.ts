import { programNamedBy } from '../analysis/path.ts'
import type { Command, Node, Pipeline, Redirect, Unparsed, Word } from '../syntax/nodes/index.ts'
import { parse } from '../syntax/parse.ts'
import { walk } from '../syntax/walk.ts'

/** The parts of a script that the Windows checks read, gathered in one walk. Nothing inside a heredoc is here. */
export interface Outline {
  readonly source: string
  readonly calls: SimpleCommand[]
  readonly pipelines: Pipeline[]
  /** Those whose target is a file. */
  readonly redirects: Redirect[]
  /** The words that stand for a value, as opposed to a pattern or a delimiter. */
  readonly operands: Operand[]
  /** The statements that Bash would refuse. */
  readonly refused: readonly Unparsed[]
  /** The variables that the script sets. */
  readonly variables: Set<string>
  readonly functions: Set<string>
}

export interface SimpleCommand {
  readonly command: Command
  /** In lower case, without folder or `.exe`; empty when it is not known. */
  readonly program: string
}

export interface Operand {
  readonly word: Word
  /** The program that receives it, if one does. */
  readonly program?: string
}

const SETS_VARIABLES = new Set(['declare', 'export', 'local', 'mapfile', 'read', 'readonly', 'typeset'])

export function outlineOf(source: string): Outline {
  const script = parse(source, { strict: true })
  const outline: Outline = {
    source,
    calls: [],
    pipelines: [],
    redirects: [],
    operands: [],
    refused: script.body.filter((statement) => statement.kind === 'unparsed'),
    variables: new Set(),
    functions: new Set(),
  }
  const { calls, pipelines, redirects, operands, variables, functions } = outline
  const addValue = (word: Node | null) => word?.kind === 'word' && operands.push({ word })

  function addCommand(command: Command): void {
    const program = programNamedBy(command.words[0])
    calls.push({ command, program })
    for (const word of command.words) {
      operands.push({ word, program })
      if (SETS_VARIABLES.has(program)) variables.add(word.text.split('=', 1)[0]!)
    }
  }

  walk(script, (node) => {
    if (node.kind === 'command') addCommand(node)
    else if (node.kind === 'pipeline') pipelines.push(node)
    else if (node.kind === 'function') functions.add(node.name.text)
    else if (node.kind === 'array') node.elements.forEach(addValue)
    else if (node.kind === 'test-unary') addValue(node.operand)
    else if (node.kind === 'test-binary') addValue(node.left)
    else if (node.kind === 'redirect' && !node.operator.startsWith('<<')) {
      redirects.push(node)
      addValue(node.target)
    } else if (node.kind === 'assignment') {
      variables.add(node.name)
      addValue(node.value)
    } else if (node.kind === 'for') {
      variables.add(node.variable.text)
      node.items?.forEach(addValue)
    }
    return node.kind !== 'heredoc'
  })
  return outline
}
