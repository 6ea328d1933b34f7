// Bourne shell scripts on disk, as a shell runs them, as they are sourced and as they start by their own name.
import type { Node } from '../../syntax/nodes/index.ts'
import { type Dialect, parse } from '../../syntax/parse.ts'
import { walk } from '../../syntax/walk.ts'
import { baseName, programOf } from '../path.ts'
import { factsOf } from '../programs/facts.ts'
import type { ProgramRun } from '../programs/model.ts'
import { inFrame } from '../run/functions.ts'
import { type Child, launch } from '../run/launch.ts'
import { runScript } from '../run/subshell.ts'
import { type ExpandedField, NAME } from '../state/variables.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf, valueOf } from '../value.ts'
import { assumeUnset, type DiskScript, diskScript, follow, followChild, pickMatch } from './on-disk.ts'

const SHEBANG = /^#![ \t]*(?:\S*\/env[ \t]+(?:-\S+[ \t]+)*)?(\S+)(.*)/

/** The program that runs a script which starts by its own name, and the options that its first line gives. */
export function interpreterOf(text: Template): [program: string, ...options: string[]] {
  const [, path = 'sh', options = ''] = SHEBANG.exec(text) ?? []
  return [programOf(path) ?? '', ...(options.match(/\S+/g) ?? [])]
}

/** The script on disk that a file operand names, where `-` is standard input. */
export function scriptOnDisk({ shell }: ProgramRun, name: Template): DiskScript | undefined {
  if (!shell.options.scripts) return undefined
  const stream = name === '-' ? shell.descriptors.input : shell.files.written(shell.locate(name))
  return diskScript(shell, stream ? name : pickMatch(shell, name), stream && shell.paths.pick(stream))
}

/** Takes a variable that nothing has set for unset if the script tests it, gives it a default or passes it to `rm`. */
export function settleTestedVariables(shell: ShellState, text: string, dialect?: Dialect): void {
  let testEnd = 0
  walk(parse(text, { dialect }), (node) => {
    testEnd = Math.max(testEnd, endOfTest(node))
    if (node.kind !== 'parameter' || !NAME.test(node.name)) return
    if (node.start < testEnd || /^:?[-+=]$/.test(node.operator ?? '')) assumeUnset(shell, node.name)
  })
}

function endOfTest(node: Node): number {
  if (node.kind === 'case') return node.subject.end
  const tests = node.kind === 'test' || (node.kind === 'command' && /^(?:\[|test|rm)$/.test(node.words[0]?.text ?? ''))
  return tests ? node.end : 0
}

/** `bash file`. Its status counts only inside another script on disk, so what an agent types after it is always judged. */
export function runShellScript(
  run: ProgramRun,
  { text, path }: DiskScript,
  child: Pick<Child, 'settings'> & { args: readonly Argument[]; dialect: Dialect },
): 'unmodelled' | undefined {
  const { shell, call } = run
  const followed = followChild(shell, path, text.length, () => {
    settleTestedVariables(shell, text, child.dialect)
    const env = { BASH_SOURCE: valueOf(path) }
    launch(run, { ...child, script: argumentOf(text, call), file: path, scriptName: path, env })
  })
  if (!followed || !call.origin) return 'unmodelled'
  shell.printUnknown()
  return undefined
}

/** `source file`. It tells whether the file was followed. */
export function sourceScript(
  { shell, call }: ProgramRun,
  { text, path }: DiskScript,
  fields?: readonly ExpandedField[],
): boolean {
  const { variables, context } = shell
  // A library compares `$0` with its own path to learn that it is sourced.
  const scriptName = context.scriptName === ANYTHING ? 'bash' : context.scriptName
  return follow(shell, path, text.length, () => {
    settleTestedVariables(shell, text, shell.dialect)
    const restore = variables.save('BASH_SOURCE')
    variables.reset('BASH_SOURCE', path)
    inFrame(shell, undefined, fields, () =>
      shell.within({ parent: call, scriptName }, () => runScript(shell, argumentOf(text, call), path)),
    )
    restore()
  })
}

/** `./file`, which the program in its first line runs. It tells whether that is a shell. */
export function runExecutable(run: ProgramRun): boolean {
  const { call, args } = run
  const name = templateOf(call.name)
  const script = name.includes('/') ? scriptOnDisk(run, name) : undefined
  if (!script || (!script.text.startsWith('#!') && /.\.(?!(?:ba|z)?sh$)\w+$/.test(baseName(name)))) return false
  const words = interpreterOf(script.text)
  if (!factsOf(words[0]).isShell && words[0] !== 'pwsh') return false
  launch(run, { argv: [...words.map((word) => argumentOf(word, call.name)), call.name, ...args] })
  return true
}
