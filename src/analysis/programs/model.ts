import type { Answer } from '../answer.ts'
import type { InvocationRecord } from '../state/invocation-record.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, numberedGap, type Template } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'
import type { Facts } from './facts.ts'

/** A builtin or program as it starts. */
export interface ProgramRun {
  readonly shell: ShellState
  readonly call: InvocationRecord
  /** Unlike `call.args`, these read no file: the text of `$(cat file)` is still a gap. */
  readonly args: readonly Argument[]
  readonly facts: Facts
}

/** Applies the effects of a program. It returns whether the program succeeds, or nothing if it has set the status. */
export type Model = (run: ProgramRun) => Answer | 'unmodelled' | void

/** In the arguments of an `EffectSummary`, an unknown that is exactly one argument, as `"$x"` is. */
export const ONE_ARGUMENT: Template = numberedGap(1)

interface Effects {
  /** The names of the programs that it may start. */
  readonly programs?: readonly Template[]
  /** A file that it runs as shell code. Empty for one that it only makes ready to run. */
  readonly file?: Template
  /** It may run the scripts of a package.json. */
  readonly opensScript?: boolean
  /** It may write a file, which could be run later. */
  readonly writes?: boolean
}

/**
 * For the prefilter: what a program may start, judged from its arguments alone, or nothing when only the full analysis can tell.
 * An argument that is `ANYTHING` may be any number of them.
 */
export type EffectSummary = (args: readonly Template[]) => Effects | undefined

export type Models = Readonly<Record<string, Model>>

export const joinArguments = (args: readonly Argument[]): Template => args.map(templateOf).join(' ')

/** Each text that a file operand may hold, where `-` is standard input. Reading that empties it. */
export function readOperand({ shell }: ProgramRun, operand: Template): readonly Template[] {
  if (operand !== '-') return shell.files.read(shell.locate(operand), shell.descriptors)
  const input = shell.descriptors.input
  if (!input) return [ANYTHING]
  const texts = input.alternatives
  shell.log.set(input, '')
  return texts
}

/** The text of the operands one after another, or of standard input when there are none. */
export function readInput(run: ProgramRun, operands: readonly Argument[]): Template {
  const { paths, budget } = run.shell
  const read = (name: Template) => budget.clip(paths.among(readOperand(run, name), ANYTHING))
  return operands.length === 0 ? read('-') : operands.reduce((text, each) => text + read(templateOf(each)), '')
}
