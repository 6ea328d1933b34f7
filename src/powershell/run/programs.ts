import { captureInPlace } from '../../analysis/run/subshell.ts'
import { FIELD_BREAK } from '../../analysis/state/invocation-record.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import type { Template } from '../../analysis/template.ts'
import { type Argument, argumentOf, valueOf } from '../../analysis/value.ts'
import type { Span } from '../../text/span.ts'
import { globArgument } from './paths.ts'
import type { PsSession } from './session.ts'
import { is, type PsValue } from './values.ts'

// Cmdlets that change files start the POSIX program that does the same, so that one rule serves every shell.

export function startProgram(shell: ShellState, words: readonly (Template | Argument)[], span: Span): void {
  const argv = words.map((word) => (typeof word === 'string' ? argumentOf(word, span) : word))
  shell.start(argv, span)
}

/**
 * `rm` for files that are named on purpose. A removal that `sweeps` up what a search has found is
 * `find -delete`, of which each file counts.
 */
export function removeFiles(
  shell: ShellState,
  files: readonly Argument[],
  { recursive, sweeps }: { recursive: boolean; sweeps: boolean },
  span: Span,
): void {
  if (files.length === 0) return
  if (sweeps && files.every(({ kind, glob }) => kind === 'known' || glob))
    startProgram(shell, ['find', ...files, ...(recursive ? [] : ['-maxdepth', '0']), '-delete'], span)
  else startProgram(shell, ['rm', ...(recursive ? ['-r'] : []), '--', ...files], span)
}

/** One item as an argument. Lines are as many arguments as there are of them. */
export function argumentFor(session: PsSession, item: PsValue, span: Span, direct = false): Argument {
  if (is('file', item) && item.glob !== undefined) return globArgument(item.glob, span)
  if (!is('lines', item)) return argumentOf(session.text(item), span, false, direct)
  return argumentOf(session.text(item, FIELD_BREAK), span, true, direct)
}

/** The text that the programs started by `action` print. */
export const printedBy = (shell: ShellState, action: () => void): Template =>
  shell.budget.clip(shell.paths.pick(captureInPlace(shell, action)))

/** Runs `action` with `input` as the standard input of its programs, and puts what they print into the pipeline. */
export function withStreams(session: PsSession, input: readonly PsValue[] | undefined, action: () => void): void {
  const { shell } = session
  const { descriptors } = shell
  if (input) shell.connect(0, shell.files.stream([session.printed(input)]))
  if (session.position.output) session.emit(session.lines(printedBy(shell, action)))
  else action()
  shell.descriptors = descriptors
}

/** Sends a descriptor to a file. The caller puts `shell.descriptors` back afterwards. */
export function redirectTo(
  shell: ShellState,
  descriptor: number,
  target: Template,
  appends: boolean,
  span: Span,
): void {
  const path = shell.locate(target)
  const operator = appends ? '>>' : '>'
  const describe = () => ({ descriptor, operator, target: argumentOf(target, span), path: valueOf(path) }) as const
  shell.connect(descriptor, shell.files.openForWriting(path, appends, shell.descriptors), describe)
}

export function writeFile(shell: ShellState, path: Template, text: Template, appends: boolean, span: Span): void {
  const { descriptors } = shell
  shell.connect(0, shell.files.stream([text]))
  redirectTo(shell, 1, path, appends, span)
  startProgram(shell, ['cat'], span)
  shell.descriptors = descriptors
}

export const readFile = (shell: ShellState, path: Template | Argument, span: Span): Template =>
  printedBy(shell, () => startProgram(shell, ['cat', '--', path], span))
