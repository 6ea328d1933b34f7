import { answerOf } from '../answer.ts'
import { delimiterOf, separatorsOf } from '../expand/segments.ts'
import { lastOption, optionText, type ParsedArguments, parseOptions } from '../options.ts'
import { assign, parseAssignment } from '../run/assignments.ts'
import type { ShellState } from '../state/shell-state.ts'
import { elementsFrom, fieldOf, UNKNOWN_ELEMENTS } from '../state/variables.ts'
import { ANYTHING, hasGap, lastGap, type Template } from '../template.ts'
import { templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

const COMMON_OPTIONS = {
  delimiter: { short: 'd', value: 'required' },
  descriptor: { short: 'u', value: 'required' },
} as const

const READ_OPTIONS = {
  ...COMMON_OPTIONS,
  array: { short: 'a', value: 'required' },
  count: { short: 'nN', value: 'required' },
  prompt: { short: 'pit', value: 'required' },
  raw: { short: 'r' },
  terminal: { short: 'es' },
} as const

const ZSH_READ_OPTIONS = {
  ...COMMON_OPTIONS,
  array: { short: 'A' },
  count: { short: 'kq', value: 'attached' },
  raw: { short: 'r' },
} as const

const MAPFILE_OPTIONS = {
  ...COMMON_OPTIONS,
  trim: { short: 't' },
  partial: { short: 'nOsCc', value: 'required' },
} as const

function inputOf(shell: ShellState, parsed: ParsedArguments) {
  const [descriptor, delimiter] = ['descriptor', 'delimiter'].map((name) => optionText(parsed, name))
  const stream = shell.descriptors.get(Number(descriptor ?? 0))
  const text = stream ? shell.paths.pick(stream) : ANYTHING
  return { stream, text, delimiter: (delimiter ?? '\n')[0] ?? '\0' }
}

const read: Model = ({ shell, args }) => {
  const parsed = parseOptions<string>(args, shell.isZsh ? ZSH_READ_OPTIONS : READ_OPTIONS, { stopAtOperand: true })
  const input = inputOf(shell, parsed)
  const { stream, delimiter } = input
  const text = lastOption(parsed, 'count') || hasGap(delimiter) ? ANYTHING : input.text
  const end = text.indexOf(delimiter)
  const record = shell.budget.clip(end === -1 ? text : text.slice(0, end))
  // A gap at the end of a record may hold any number of further records, or none.
  const open = lastGap(record) !== undefined
  const rest = end === -1 ? '' : text.slice(end + 1)
  const repeats = open && rest === ''
  if (stream && !(repeats && lastGap(record) === record)) shell.log.set(stream, repeats ? ANYTHING : rest)

  const isUnknown = lastGap(record) === record && !shell.unknowns.isDeferred(record)
  const line = shell.unknowns.derive(isUnknown ? shell.unknowns.fresh() : record, (revealed) => {
    const first = revealed.split(delimiter, 1)[0]!
    return lastOption(parsed, 'raw') ? first : first.replace(/\\(.?)/gs, '$1')
  })
  // In zsh, a name may carry the prompt, as in `answer?Go on?`, and the array's name is an operand.
  const names = parsed.operands.map((operand) => templateOf(operand).split('?', 1)[0]!)
  const array = lastOption(parsed, 'array')
  store(shell, line, names, array && (array.value ? templateOf(array.value) : (names[0] ?? 'reply')))
  return open ? 'maybe' : answerOf(end !== -1)
}

function store(shell: ShellState, line: Template, names: readonly string[], array: string | undefined): void {
  const separators = separatorsOf(shell)
  if (array) {
    const fields = splitLine(line, separators, Infinity).map((text) => fieldOf(text, hasGap(text)))
    return shell.variables.set(array, elementsFrom(fields))
  }
  if (names.length === 0) return shell.variables.set('REPLY', line)
  const fieldsOf = (text: Template) => splitLine(text, separators, names.length)
  for (const [nth, name] of names.entries()) {
    const target = parseAssignment(name)
    if (!target) continue
    const pickField = (text: Template) => {
      const fields = fieldsOf(text)
      const shifted = names.length > 1 && fields.slice(0, nth + 1).some(hasGap)
      return shifted ? shell.unknowns.fresh() : (fields[nth] ?? '')
    }
    assign(shell, target, shell.budget.affordsText(line.length) ? shell.unknowns.derive(line, pickField) : ANYTHING)
  }
}

/** At most `count` fields, of which the last holds the rest of the line. */
function splitLine(line: Template, separators: string, count: number): Template[] {
  const isBlank = (character = '') => /[ \t\n]/.test(character) && separators.includes(character)
  let [from, to] = [0, line.length]
  while (isBlank(line[from])) from++
  while (to > from && isBlank(line[to - 1])) to--
  const text = line.slice(from, to)
  const fields: Template[] = []
  let start = 0
  for (const match of text.matchAll(delimiterOf(separators))) {
    const endsLine = match.index + match[0].length === text.length
    if (fields.length === count - 1 && !endsLine) break
    fields.push(text.slice(start, match.index))
    start = match.index + match[0].length
  }
  return start < text.length ? [...fields, text.slice(start)] : fields
}

const mapfile: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, MAPFILE_OPTIONS)
  const { stream, text, delimiter } = inputOf(shell, parsed)
  const name = parsed.operands[0] ? templateOf(parsed.operands[0]) : 'MAPFILE'
  if (stream) shell.log.set(stream, '')
  const records = shell.budget.clip(text).split(delimiter)
  const ending = lastOption(parsed, 'trim') || delimiter === '\0' ? '' : delimiter
  const lines = records.map((record, nth) => (nth < records.length - 1 ? record + ending : record))
  if (records.at(-1) === '') lines.pop()
  const fields = lines.map((line) => fieldOf(shell.unknowns.isDeferred(line) ? ANYTHING : line, hasGap(line)))
  shell.variables.set(name, lastOption(parsed, 'partial') ? UNKNOWN_ELEMENTS : elementsFrom(fields))
  return 'yes'
}

const COMPGEN_OPTIONS = { array: { short: 'V', value: 'required' }, words: { short: 'W', value: 'required' } } as const

/** `compgen -V array -W 'a b' prefix`, since Bash 5.3. Any other source of completions makes the array unknown. */
const compgen: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, COMPGEN_OPTIONS)
  const [array, words = ANYTHING] = [optionText(parsed, 'array'), optionText(parsed, 'words')]
  if (!array) return 'unmodelled'
  const prefix = parsed.operands.map(templateOf)[0] ?? ''
  const isPlain = parsed.unrecognized.length === 0 && !hasGap(words + prefix) && !/[$`'"\\{~]/.test(words)
  const matching = splitLine(words, separatorsOf(shell), Infinity).filter((text) => text.startsWith(prefix))
  shell.variables.set(array, isPlain ? elementsFrom(matching.map((text) => fieldOf(text))) : UNKNOWN_ELEMENTS)
  return 'maybe'
}

export const READING_BUILTINS: Models = { read, compgen, mapfile, readarray: mapfile }
