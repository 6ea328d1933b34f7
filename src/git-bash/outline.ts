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
  walk(script, (node) => {
    record(node, outline)
    return node.kind !== 'heredoc'
  })
  return outline
}

function record(node: Node, outline: Outline): void {
  switch (node.kind) {
    case 'command':
      return recordCommand(node, outline)
    case 'pipeline':
      outline.pipelines.push(node)
      return
    case 'redirect':
      if (node.operator.startsWith('<<')) return
      outline.redirects.push(node)
      outline.operands.push({ word: node.target })
      return
    case 'assignment':
      outline.variables.add(node.name)
      if (node.value?.kind === 'word') outline.operands.push({ word: node.value })
      return
    case 'array':
      for (const word of node.elements) if (word.kind === 'word') outline.operands.push({ word })
      return
    case 'for':
      outline.variables.add(node.variable.text)
      for (const word of node.items ?? []) outline.operands.push({ word })
      return
    case 'test-unary':
      outline.operands.push({ word: node.operand })
      return
    case 'test-binary':
      outline.operands.push({ word: node.left })
      return
    case 'function':
      outline.functions.add(node.name.text)
  }
}

function recordCommand(command: Command, outline: Outline): void {
  const program = programNamedBy(command.words[0])
  outline.calls.push({ command, program })
  for (const word of command.words) {
    outline.operands.push({ word, program })
    if (SETS_VARIABLES.has(program)) outline.variables.add(word.text.split('=', 1)[0]!)
  }
}
