import { LEVELS } from '../../report/labels.ts'
import { placer } from '../../text/position.ts'
import { renderFinding } from '../../report/text.ts'
import { renderTree } from '../../report/tree.ts'
import '../../syntax/load-node.ts'
import type { Script } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { Failure } from '../../text/failure.ts'
import { commandFrom, readText } from '../input.ts'
import { paint, print, printJson, textOptions, type ExitCode } from '../output.ts'

export interface AstOptions {
  readonly file?: string
  readonly json?: boolean
}

export function showAst(argument: string | undefined, { file, json }: AstOptions): ExitCode {
  if (file !== undefined && argument !== undefined) {
    throw new Failure({ en: 'Give a command or --file, not both.', zh: '命令与 --file 只能二选一。' })
  }
  const source = file === undefined ? commandFrom(argument) : readText(file)
  const script = parse(source)
  if (json) printScript(script)
  else print([renderTree(script, source, paint), ...errorsOf(script, source)].join('\n\n'))
  return script.errors.length === 0 ? 0 : 1
}

function errorsOf({ errors }: Script, source: string): string[] {
  const place = placer(source)
  return errors.map((error) =>
    renderFinding({ rule: 'syntax', message: error.message, ...place(error) }, LEVELS.error, textOptions),
  )
}

function printScript(script: Script): void {
  try {
    printJson(script)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    throw new Failure({
      en: 'The tree is too deep or too large for JSON. Leave out --json to see it.',
      zh: '语法树过深或过大，无法输出为 JSON。去掉 --json 即可查看。',
    })
  }
}
