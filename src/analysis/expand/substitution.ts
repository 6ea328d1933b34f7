import type { ProcessSubstitution, Statement, Substitution, Word } from '../../syntax/nodes/index.ts'
import { inFrame } from '../run/functions.ts'
import { capture, captureInPlace, inSubshell } from '../run/subshell.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, lastGap, type Template } from '../template.ts'

/** Above any descriptor that a script opens by number. */
const FIRST_PIPE = 1000

/** The output of `$(body)`. */
export function substitute(
  shell: ShellState,
  { opener, body }: Substitution,
  expand: (shell: ShellState, word: Word) => Template,
): Template {
  if (opener === '${|') {
    const restore = shell.variables.save('REPLY')
    shell.variables.reset('REPLY', undefined)
    runAsFunction(shell, body)
    const reply = shell.variables.text('REPLY') ?? ''
    restore()
    return reply
  }
  const file = redirectedFile(body)
  let texts: readonly Template[]
  if (file) {
    texts = shell.files.read(shell.locate(expand(shell, file)), shell.descriptors)
    shell.status = 'maybe'
  } else if (opener === '${') texts = captureInPlace(shell, () => runAsFunction(shell, body)).alternatives
  else texts = shell.paths.once(body, () => outputOf(shell, body))
  return trimNewlines(shell, shell.budget.clip(shell.paths.among(texts, ANYTHING)))
}

/** The path that stands for `<(body)` or `>(body)`. */
export function substituteProcess(shell: ShellState, { opener, body }: ProcessSubstitution): Template {
  shell.paths.forbidMemos()
  const path = `/dev/fd/${FIRST_PIPE + shell.nextId()}`
  if (opener === '<(') {
    shell.files.write(path, outputOf(shell, body))
    return path
  }
  shell.files.write(path, [''])
  const { context, descriptors } = shell
  shell.afterStatement.push(() =>
    inSubshell(shell, () => {
      shell.descriptors = descriptors
      shell.connect(0, shell.files.stream(shell.files.read(path, descriptors).map((text) => text || ANYTHING)))
      shell.within({ origin: context.origin }, () => runNested(shell, body))
    }),
  )
  return path
}

function outputOf(shell: ShellState, body: readonly Statement[]): readonly Template[] {
  return shell.close(capture(shell, () => runNested(shell, body)))
}

function runNested(shell: ShellState, body: readonly Statement[]): void {
  shell.descend()
  shell.runWithoutErrexit(body)
  shell.nesting--
}

/** In Bash 5.3's `${ body; }`, `local` and `return` work as in a function. */
function runAsFunction(shell: ShellState, body: readonly Statement[]): void {
  inFrame(shell, '', undefined, () => runNested(shell, body))
}

/** The file of `$(<file)`. */
function redirectedFile(body: readonly Statement[]): Word | undefined {
  const [command] = body
  if (body.length !== 1 || command?.kind !== 'command' || command.words.length + command.assignments.length > 0) return
  const [redirect] = command.redirects
  return command.redirects.length === 1 && redirect?.operator === '<' ? redirect.target : undefined
}

function trimNewlines(shell: ShellState, output: Template): Template {
  const text = withoutFinalNewlines(output)
  const trimmed = text.includes('\0') ? text.replaceAll('\0', '') : text
  const gap = shell.unknowns.isDeferred(trimmed) && lastGap(trimmed)
  return gap ? trimmed.slice(0, -gap.length) + shell.unknowns.derive(gap, withoutFinalNewlines) : trimmed
}

function withoutFinalNewlines(text: Template): Template {
  let end = text.length
  while (text[end - 1] === '\n') end--
  return text.slice(0, end)
}
