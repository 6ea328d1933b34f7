import { tooComplex } from '../../syntax/errors.ts'
import type { Script } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { LimitError, LIMITS } from '../budget.ts'
import type { Origin } from '../state/context.ts'
import type { Stream } from '../state/files.ts'
import type { Shell } from '../state/shell.ts'
import { type Argument, templateOf } from '../value.ts'

/** Runs `action` so that only its output, its status and the files it writes outlive it. */
export function inSubshell(shell: Shell, action: () => void): void {
  const { descriptors, timeline } = shell
  const { process } = shell.variables
  const start = timeline.now
  const subshell = { id: shell.nextId(), exit: shell.junction(), signals: new Set<string>() }
  const frame = shell.context.frame && { ...shell.context.frame, exit: subshell.exit, locals: new Map() }
  shell.within({ subshell, frame, loop: undefined }, () => {
    action()
    finishShell(shell)
  })
  timeline.rewind(start, true)
  shell.descriptors = descriptors
  shell.variables.process = process
}

/** The output of `action`, run in a subshell. */
export function capture(shell: Shell, action: () => void): Stream {
  const output = shell.files.stream([''])
  inSubshell(shell, () => {
    shell.connect(1, output)
    action()
  })
  return output
}

/** Gathers the paths that have left the present shell, and runs its traps. */
export function finishShell(shell: Shell): void {
  const { id, exit, signals } = shell.context.subshell
  exit.merge()
  for (const signal of signals) {
    const { status } = shell
    for (const trap of shell.traps.cell(`${id} ${signal}`).alternatives) {
      if (trap) inSubshell(shell, () => runScript(shell, trap.code))
    }
    shell.status = status
  }
}

/** Parses text and runs it in the present shell, as `eval` does. */
export function runScript(shell: Shell, code: Argument): void {
  const shells = shell.context.shells + 1
  if (shells > LIMITS.shells) throw new LimitError('shells', LIMITS.shells)
  const origin = originOf(shell, code)
  shell.budget.spendOnItems(origin.text.length)
  shell.status = 'yes'
  const script = parse(origin.text)
  shell.within({ origin, shells }, () => shell.run(script.body))
  checkParserLimit(script)
}

/** Where the parser has given up, the text is not at fault, so it must not pass as merely unreadable. */
export function checkParserLimit({ errors }: Script): void {
  const { message } = tooComplex(0, 0)
  if (errors.some((error) => error.message === message)) throw new LimitError('nesting', LIMITS.nesting)
}

function originOf(shell: Shell, code: Argument): Origin {
  const text = templateOf(code)
  const span = { start: code.start, end: code.end }
  const carrier = shell.source.slice(span.start, span.end)
  shell.budget.spendOnText(carrier.length)
  const at = carrier.indexOf(text.trimEnd())
  return { text, span, offset: at === -1 ? undefined : span.start + at }
}
