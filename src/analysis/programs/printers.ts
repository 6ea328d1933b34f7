import { parseNumber } from '../expand/arithmetic.ts'
import { range } from '../expand/braces.ts'
import { decodeEscapes } from '../expand/escapes.ts'
import { optionText, parseOptions } from '../options.ts'
import { baseName, folderName, withoutFinalSlashes } from '../path.ts'
import { assign, parseAssignment } from '../run/assignments.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { templateOf } from '../value.ts'
import { joinLines } from './filter.ts'
import { joinArguments, type Model, type Models, type ProgramRun } from './model.ts'
import { format } from './printf.ts'

const PRINTF_OPTIONS = { variable: { short: 'v', value: 'required' } } as const

const echo: Model = ({ shell, args }) => {
  if (!shell.descriptors.output) return 'yes'
  const firstWord = args.findIndex((argument) => !/^-[neE]+$/.test(templateOf(argument)))
  const flags = joinArguments(firstWord === -1 ? args : args.slice(0, firstWord))
  const words = firstWord === -1 ? [] : args.slice(firstWord)
  // zsh's echo resolves escapes unless told not to, and ends its options at a lone dash.
  const line = joinArguments(shell.isZsh && words[0] && templateOf(words[0]) === '-' ? words.slice(1) : words)
  const usual = shell.isZsh && !shell.isOn('bsdecho') ? 'e' : 'E'
  const escapes = (usual + flags).lastIndexOf('e') > (usual + flags).lastIndexOf('E')
  const { text, stopped } = escapes ? decodeEscapes(line, 'echo') : { text: line, stopped: false }
  shell.print(stopped || flags.includes('n') ? text : `${text}\n`)
  return 'yes'
}

const printf: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, PRINTF_OPTIONS, { stopAtOperand: true })
  const [template, ...rest] = parsed.operands
  const variable = optionText(parsed, 'variable')
  if (!template || parsed.unrecognized.length > 0) return 'no'
  if (!variable && !shell.descriptors.output) return 'yes'
  const text = format(templateOf(template), rest, shell.budget)
  const target = variable && parseAssignment(variable)
  if (target) assign(shell, target, text)
  else if (!variable) shell.print(text)
  return 'yes'
}

/** A program that prints lines worked out from its arguments, where `lines` can tell them. */
function printer(lines: (texts: Template[], run: ProgramRun) => readonly Template[] | undefined): Model {
  return (run) => {
    const printed = lines(run.args.map(templateOf), run)
    if (printed) run.shell.print(joinLines(printed))
    else run.shell.printUnknown(run.call)
    return 'maybe'
  }
}

const withoutOptions = (texts: Template[]) => texts.filter((text) => !text.startsWith('-'))
/** None when an option is given, since that changes what they mean. */
const operandsOf = (texts: Template[]) => (texts[0] === '--' ? texts.slice(1) : texts[0]?.startsWith('-') ? [] : texts)

/** The folder is unknown, but the name is enough to tell the program. */
export const which = printer((texts) =>
  withoutOptions(texts).map((name) => (name.includes('/') ? name : `/${ANYTHING}/${name}`)),
)

const absolute = printer((texts, { shell }) => withoutOptions(texts).map((path) => shell.locate(path)))

export const PRINTERS: Models = {
  echo,
  printf,
  which,
  type: (run) => (/^-[pP]$/.test(joinArguments(run.args.slice(0, 1))) ? which(run) : 'unmodelled'),
  realpath: (run) =>
    withoutOptions(run.args.map(templateOf)).length === run.args.length ? absolute(run) : 'unmodelled',
  readlink: (run) => (/^-[fem]$/.test(joinArguments(run.args.slice(0, 1))) ? absolute(run) : 'unmodelled'),
  yes: printer((texts) => [texts.join(' ') || 'y', ANYTHING]),
  printenv: printer(([name], { call }) => {
    const values = name === undefined ? [] : call.env(name)
    return values.length === 1 && !values[0]!.fromDisk ? values.map(templateOf) : undefined
  }),
  basename: printer((texts) => {
    const [path, suffix = ''] = operandsOf(texts)
    if (path === undefined) return undefined
    const name = baseName(withoutFinalSlashes(path))
    if (hasGap(name + suffix)) return undefined
    return [name !== suffix && name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name]
  }),
  dirname: printer((texts) => {
    const [path] = operandsOf(texts)
    return path === undefined || hasGap(baseName(withoutFinalSlashes(path))) ? undefined : [folderName(path)]
  }),
  seq: printer((texts, { shell }) => {
    const numbers = texts.map(parseNumber)
    const [first, step] = [numbers.length > 1 ? numbers[0]! : 1, numbers.length > 2 ? numbers[1]! : 1]
    return range(first, numbers.at(-1) ?? NaN, step, shell.budget)?.map(String)
  }),
}
