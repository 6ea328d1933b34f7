import { type OptionTable, parseOptions } from '../options.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'
import { type Model, readInput } from './model.ts'

/** For a filter that can make its text many times longer. */
export const MAX_INPUT_LENGTH = 65_536

export type Transform = (text: Template) => Template

/** The values given for each option, with an empty one for each use of a switch. */
type Given<Name extends string> = Partial<Record<Name, readonly string[]>>

interface Filter<Name extends string> {
  /** Only the options that are modelled. With any other, the output is unknown. */
  readonly options: OptionTable<Name>
  /** How many operands are not files. */
  readonly leading?: (given: Given<Name>) => number
  /** The option by which it rewrites its files, and prints nothing. */
  readonly inPlace?: NoInfer<Name>
  readonly prepare: (given: Given<Name>, leading: readonly string[]) => Transform | undefined
}

/** A program whose output depends only on its arguments and the text that it reads. */
export function filter<Name extends string>({ options, leading, prepare, inPlace }: Filter<Name>): Model {
  return (run) => {
    const { shell } = run
    if (!shell.descriptors.output && run.facts.readOnly === true) return 'maybe'
    const parsed = parseOptions(run.args, options)
    const given: Partial<Record<Name, string[]>> = {}
    for (const { name, value } of parsed.options) (given[name] ??= []).push(value ? templateOf(value) : '')
    const count = leading?.(given) ?? 0
    const [settings, files] = [parsed.operands.slice(0, count).map(templateOf), parsed.operands.slice(count)]
    const isUnknown = settings.some(hasGap) || parsed.options.some(({ value }) => value?.kind === 'unknown')
    const transform = parsed.unrecognized.length === 0 && !isUnknown && prepare(given, settings)
    if (!transform) return 'unmodelled'

    const filtered = (operands: readonly Argument[]) => shell.unknowns.derive(readInput(run, operands), transform)
    if (inPlace && given[inPlace])
      for (const file of files) shell.files.write(shell.locate(templateOf(file)), [filtered([file])])
    else if (shell.descriptors.output) shell.print(filtered(files))
    return 'maybe'
  }
}

export function linesOf(text: Template, terminator = '\n'): Template[] {
  const lines = text.split(terminator)
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines
}

export const joinLines = (lines: readonly Template[]): Template => lines.map((line) => `${line}\n`).join('')

/** A transform of whole lines, which has to know all of them. */
export const byLines =
  (change: (lines: string[]) => readonly string[]): Transform =>
  (text) =>
    hasGap(text) ? ANYTHING : joinLines(change(linesOf(text)))
