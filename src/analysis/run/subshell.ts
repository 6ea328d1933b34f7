import { isLimit } from '../../syntax/errors.ts'
import type { Script } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { locator } from '../../text/position.ts'
import { LimitError, LIMITS } from '../budget.ts'
import type { ScriptText } from '../state/context.ts'
import type { Stream } from '../state/files.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Argument, templateOf } from '../value.ts'

/** Runs `action` so that only its output, its status and the files it writes outlive it. */
export function inSubshell(shell: ShellState, action: () => void, output?: Stream): void {
  const { context, descriptors, log } = shell
  const { process } = shell.variables
  const start = log.checkpoint()
  const subshell = { exit: shell.joinPoint(), traps: undefined }
  const frame = context.frame && { ...context.frame, exit: subshell.exit, locals: undefined }
  shell.context = { ...context, subshell, frame, loop: undefined }
  if (output) shell.connect(1, output)
  action()
  finishShell(shell)
  shell.context = context
  log.rewind(start, true)
  shell.budget.spendOnItems(2)
  shell.descriptors = descriptors
  shell.variables.process = process
}

/** The output of `action`, run in a subshell. */
export function capture(shell: ShellState, action: () => void): Stream {
  const output = shell.files.stream([''])
  inSubshell(shell, action, output)
  return output
}

/** The output of `action`, run in the present shell. */
export function captureInPlace(shell: ShellState, action: () => void): Stream {
  const { descriptors } = shell
  const output = shell.files.stream([''])
  shell.connect(1, output)
  action()
  shell.descriptors = descriptors
  return output
}

/** Gathers the paths that have left the present shell, and runs its traps. */
export function finishShell(shell: ShellState): void {
  const { exit, traps } = shell.context.subshell
  exit.merge()
  if (!traps) return
  for (const signal of traps.names()) {
    const { status, place } = shell
    for (const trap of traps.cell(signal).alternatives) {
      if (!trap) continue
      shell.place = trap.place
      inSubshell(shell, () => runScript(shell, { ...trap.code, fromDisk: trap.code.fromDisk || trap.origin.fromDisk }))
    }
    shell.place = place
    shell.status = status
  }
}

/** Parses text and runs it in the present shell, as `eval` does. `file` is the path that the text was read from. */
export function runScript(shell: ShellState, code: Argument, file?: string): void {
  const shells = shell.context.shells + 1
  if (shells > LIMITS.shells) throw new LimitError('shells', LIMITS.shells)
  const origin = scriptTextOf(shell, code, file)
  shell.status = 'yes'
  const script = parse(origin.text, { dialect: shell.dialect, strict: true })
  shell.within({ origin, shells }, () => shell.run(script.body))
  checkParserLimit(script)
}

/** Where the parser has given up, the text is not at fault, so it must not pass as merely unreadable. */
export function checkParserLimit({ errors }: Script): void {
  if (errors.some(isLimit)) throw new LimitError('nesting', LIMITS.nesting)
}

/** Describes a script that is about to run inside the present one. */
export function scriptTextOf(shell: ShellState, code: Argument, path?: string): ScriptText {
  const text = templateOf(code)
  const span = { start: code.start, end: code.end }
  const fromDisk = path !== undefined || code.fromDisk === true || shell.context.origin.fromDisk
  shell.hasRunDiskText ||= fromDisk
  const carrier = fromDisk ? undefined : shell.source.slice(span.start, span.end)
  shell.budget.spendOnText(carrier?.length ?? 0)
  shell.budget.spendOnItems(text.length)
  const at = carrier?.indexOf(text.trimEnd()) ?? -1
  const offset = at === -1 ? undefined : span.start + at
  const file = path === undefined ? undefined : { path, locate: locator(text) }
  return { text, offset, span, file, place: shell.place, fromDisk, isOutermost: false }
}
