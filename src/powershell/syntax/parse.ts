import { group, scriptBlock, scriptBody } from './blocks.ts'
import { chain } from './commands.ts'
import { Cursor, type Grammar, SyntaxFault } from './cursor.ts'
import { expression } from './expressions.ts'
import type { PsScriptBlock } from './nodes.ts'
import { statement } from './statements.ts'

const GRAMMAR: Grammar = { statement, pipeline: chain, expression, group, scriptBlock }

function script(cursor: Cursor): PsScriptBlock {
  cursor.take('\uFEFF')
  const root = scriptBody(cursor, 0)
  return cursor.peek() === '' ? root : cursor.fail('the end of the text')
}

/** The tree of a script for PowerShell 5.1 or 7, or its first fault. Throws a `LimitError` if it nests too deeply. */
export function parsePowerShell(source: string): PsScriptBlock | SyntaxFault {
  try {
    return new Cursor(source, GRAMMAR).read(script)
  } catch (thrown) {
    if (thrown instanceof SyntaxFault) return thrown
    throw thrown
  }
}
