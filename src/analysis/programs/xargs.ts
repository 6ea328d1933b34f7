import { quote } from '../../syntax/quote.ts'
import { LIMITS } from '../budget.ts'
import { decodeEscapes, unquote } from '../expand/escapes.ts'
import { lastOption, parseOptions } from '../options.ts'
import { launch } from '../run/launch.ts'
import { FIELD_BREAK } from '../state/invocation-record.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { linesOf } from './filter.ts'
import { type EffectSummary, joinArguments, type Model, type ProgramRun, readInput } from './model.ts'

const SYNTAX = { stopAtOperand: true, abbreviations: true }
const NOWHERE = { start: 0, end: 0 }

const XARGS_OPTIONS = {
  null: { short: '0' },
  'arg-file': { short: 'a', value: 'required' },
  delimiter: { short: 'd', value: 'required' },
  placeholder: { short: 'IJ', value: 'required', shortOnly: true },
  replace: { short: 'i', value: 'attached' },
  lines: { short: 'L', value: 'required', shortOnly: true },
  'max-lines': { short: 'l', value: 'attached' },
  'max-args': { short: 'n', value: 'required' },
  'max-procs': { short: 'P', value: 'required' },
  'max-chars': { short: 's', value: 'required' },
  'process-slot-var': { value: 'required' },
  'end-marker': { short: 'E', value: 'required', shortOnly: true },
  eof: { short: 'e', value: 'attached' },
  'no-run-if-empty': { short: 'r' },
} as const

const ITEM = /(?:"[^"]*"|'[^']*'|\\[^]|[^\s"'\\]+)+/g

/** Splits at blanks, minding quotes and backslashes, as `xargs` and `env -S` do. */
export const splitItems = (text: Template): Template[] => (text.match(ITEM) ?? []).map(unquote)

function inGroups<T>(items: readonly T[], size: number): T[][] {
  if (!(size >= 1)) return [[...items]]
  return Array.from({ length: Math.ceil(items.length / size) }, (_, nth) => items.slice(nth * size, (nth + 1) * size))
}

export const xargs: Model = (run) => {
  const { shell, call } = run
  const parsed = parseOptions(run.args, XARGS_OPTIONS, SYNTAX)
  const given = (name: keyof typeof XARGS_OPTIONS, implied = '') => {
    const option = lastOption(parsed, name)
    return option && (option.value ? templateOf(option.value) : implied)
  }
  const command = parsed.operands.length > 0 ? parsed.operands : [argumentOf('echo', call)]
  const file = lastOption(parsed, 'arg-file')?.value
  const input = readInput(run, file ? [file] : [])
  const placeholder = given('placeholder') ?? given('replace', '{}')
  const separator = given('null', '\0') ?? (given('delimiter') && decodeEscapes(given('delimiter')!, 'format').text)
  const lineCount = given('lines') ?? given('max-lines', '1')

  const filledLines = (text: Template) => linesOf(text).filter((line) => line.trim() !== '')
  function itemsOf(text: Template): Template[] {
    if (separator) return linesOf(text, separator)
    return placeholder ? filledLines(text).map((line) => unquote(line.trimStart())) : splitItems(text)
  }

  function batchesOf(text: Template): Template[][] {
    if (shell.unknowns.isDeferred(text)) {
      const join = (known: Template) =>
        placeholder ? (itemsOf(known)[0] ?? ANYTHING) : itemsOf(known).join(FIELD_BREAK)
      return [[shell.unknowns.derive(text, join)]]
    }
    if (placeholder || separator || !lineCount)
      return inGroups(itemsOf(text), placeholder ? 1 : Number(given('max-args') ?? lineCount))
    return inGroups(filledLines(text), Number(lineCount)).map((lines) => lines.flatMap(splitItems))
  }

  const batches = batchesOf(input).filter((items) => items.length > 0)
  if (batches.length === 0 && !placeholder && !lastOption(parsed, 'no-run-if-empty')) batches.push([])

  const argvOf = (items: readonly Template[]): Argument[] =>
    placeholder
      ? command.map((word) => substitute(run, word, placeholder, items[0]!))
      : [...command, ...items.map((item) => argumentOf(item, call, hasGap(item)))]
  return forEachBatch(run, batches, (items) => launch(run, { argv: argvOf(items) }))
}

export const xargsEffects: EffectSummary = (args) => {
  const { options, operands, uncertain } = parseOptions(
    args.map((text) => argumentOf(text, NOWHERE, true)),
    XARGS_OPTIONS,
    SYNTAX,
  )
  const name = operands[0] ? templateOf(operands[0]) : 'echo'
  const values = options.flatMap(({ value }) => (value ? templateOf(value) : []))
  const mayBeReplaced = ['{}', ...values].some((value) => hasGap(value) || name.includes(value))
  return uncertain.length > 0 || mayBeReplaced ? undefined : { programs: [name] }
}

export function substitute({ shell }: ProgramRun, word: Argument, placeholder: string, item: Template): Argument {
  const pieces = templateOf(word).split(placeholder)
  if (pieces.length === 1) return word
  return argumentOf(pieces.join(shell.budget.affordsText(pieces.length * item.length) ? item : ANYTHING), word)
}

function forEachBatch(
  { shell }: ProgramRun,
  batches: readonly Template[][],
  action: (items: readonly Template[]) => void,
): 'maybe' {
  for (const items of batches) {
    const exact = shell.budget.hasFuel || batches.length === 1
    action(exact && items.length <= LIMITS.words ? items : [ANYTHING])
    if (!exact) break
  }
  return 'maybe'
}

const PARALLEL_OPTIONS = {
  jobs: { short: 'jPnN', value: 'required' },
  halt: { value: 'required' },
  joblog: { value: 'required' },
  timeout: { value: 'required' },
  retries: { value: 'required' },
} as const

/** GNU parallel, with one list of items. It hands each line to a shell. */
export const parallel: Model = (run) => {
  const { operands } = parseOptions(run.args, PARALLEL_OPTIONS, { stopAtOperand: true })
  const marker = operands.findIndex((operand) => templateOf(operand) === ':::')
  const items = marker === -1 ? linesOf(readInput(run, [])) : operands.slice(marker + 1).map(templateOf)
  const command = joinArguments(marker === -1 ? operands : operands.slice(0, marker))
  const line = argumentOf(command.includes('{}') ? command : `${command} {}`, run.call)
  return forEachBatch(run, inGroups(items, 1), ([item = '']) =>
    launch(run, { script: substitute(run, line, '{}', command === '' ? item : quote(item)) }),
  )
}
