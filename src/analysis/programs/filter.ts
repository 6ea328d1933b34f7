import { type OptionTable, parseOptions } from '../options.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'
import { type Model, type ProgramRun, readInput } from './model.ts'

/** For a filter that can make its text many times longer. */
export const MAX_INPUT_LENGTH = 65_536

export type Transform = (text: Template) => Template

/** The values given for each option, with an empty one for each use of a switch. */
export type Given<Name extends string> = Partial<Record<Name, readonly string[]>>

export interface Filter<Name extends string> {
  /** Only the options that are modelled. With any other, the output is unknown. */
  readonly options: OptionTable<Name>
  /** How many operands are not files. */
  readonly leading?: (given: Given<Name>) => number
  readonly prepare: (given: Given<Name>, leading: readonly string[]) => Transform | undefined
}

export function parseFilter<Name extends string>(
  args: readonly Argument[],
  { options, leading, prepare }: Filter<Name>,
) {
  const parsed = parseOptions(args, options)
  const given: Partial<Record<Name, string[]>> = {}
  let clear = parsed.unrecognized.length === 0
  for (const { name, value } of parsed.options) {
    ;(given[name] ??= []).push(value ? templateOf(value) : '')
    clear &&= value?.kind !== 'unknown'
  }
  const count = leading?.(given) ?? 0
  const settings = parsed.operands.slice(0, count).map(templateOf)
  clear &&= !settings.some(hasGap)
  return { given, files: parsed.operands.slice(count), transform: clear ? prepare(given, settings) : undefined }
}

/** A program whose output depends only on its arguments and the text that it reads. */
export function filter<Name extends string>(definition: Filter<Name>): Model {
  return (run) => {
    if (!run.shell.descriptors.output && run.facts.readOnly === true) return 'maybe'
    return applyFilter(run, parseFilter(run.args, definition))
  }
}

export function applyFilter(run: ProgramRun, { transform, files }: ReturnType<typeof parseFilter>): ReturnType<Model> {
  const { shell } = run
  if (!transform) return 'unmodelled'
  if (shell.descriptors.output) shell.print(shell.unknowns.derive(readInput(run, files), transform))
  return 'maybe'
}

export function linesOf(text: Template): Template[] {
  const lines = text.split('\n')
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines
}

export const joinLines = (lines: readonly Template[]): Template => lines.map((line) => `${line}\n`).join('')

/** A transform of whole lines, which has to know all of them. */
export const byLines =
  (change: (lines: string[]) => readonly string[]): Transform =>
  (text) =>
    hasGap(text) ? ANYTHING : joinLines(change(linesOf(text)))
