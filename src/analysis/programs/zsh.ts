// The builtins that only zsh has. In any other shell these names are programs like any other.
import { decodeEscapes } from '../expand/escapes.ts'
import { lastOption, optionText, parseOptions } from '../options.ts'
import { assign } from '../run/assignments.ts'
import { runScript } from '../run/subshell.ts'
import { templateOf } from '../value.ts'
import { declaration } from './declarations.ts'
import type { Model, Models } from './model.ts'
import { which } from './printers.ts'
import { format } from './printf.ts'

const PRINT_OPTIONS = {
  raw: { short: 'rR' },
  sameLine: { short: 'n' },
  lines: { short: 'l' },
  nulls: { short: 'N' },
  format: { short: 'f', value: 'required' },
  descriptor: { short: 'u', value: 'required' },
  variable: { short: 'v', value: 'required' },
} as const

const print: Model = ({ shell, args }) => {
  const parsed = parseOptions<string>(args, PRINT_OPTIONS, { stopAtOperand: true })
  if (parsed.unrecognized.length > 0) return 'unmodelled'
  const has = (name: string) => lastOption(parsed, name) !== undefined
  const [template, descriptor, variable] = ['format', 'descriptor', 'variable'].map((name) => optionText(parsed, name))
  const endsWithDash = parsed.separator === undefined && parsed.operands[0] && templateOf(parsed.operands[0]) === '-'
  const operands = parsed.operands.slice(endsWithDash ? 1 : 0)
  const separator = has('nulls') ? '\0' : has('lines') ? '\n' : ' '
  const line = operands.map(templateOf).join(separator)
  const { text, stopped } = has('raw') ? { text: line, stopped: false } : decodeEscapes(line, 'argument')
  const ending = stopped || has('sameLine') || variable ? '' : has('nulls') ? '\0' : '\n'
  const output = template === undefined ? text + ending : format(template, operands, shell.budget)
  if (variable) assign(shell, { name: variable }, output)
  else shell.files.append(shell.descriptors.get(Number(descriptor ?? 1)), output)
  return 'yes'
}

const setOptions =
  (on: boolean): Model =>
  ({ shell, args }) => {
    for (const name of args) shell.turn(templateOf(name), on)
    return args.length > 0 ? 'yes' : 'unmodelled'
  }

/** The options by which zsh acts as other shells do. */
const EMULATION = ['shwordsplit', 'ksharrays', 'globsubst', 'bsdecho']

const emulate: Model = ({ shell, call, args }) => {
  const parsed = parseOptions(args, { code: { short: 'c', value: 'required' } })
  const [name] = parsed.operands
  if (!name) return 'unmodelled'
  const code = lastOption(parsed, 'code')?.value
  const before = code ? EMULATION.map((option) => shell.isOn(option)) : []
  for (const option of EMULATION) shell.turn(option, templateOf(name) !== 'zsh')
  if (!code) return 'yes'
  shell.within({ parent: call }, () => runScript(shell, code))
  for (const [nth, option] of EMULATION.entries()) shell.turn(option, before[nth]!)
  return undefined
}

function onlyInZsh(model: Model): Model {
  return (run) => (run.shell.isZsh ? model(run) : 'unmodelled')
}

export const ZSH_BUILTINS: Models = {
  print: onlyInZsh(print),
  whence: onlyInZsh(which),
  integer: onlyInZsh(declaration('i')),
  setopt: onlyInZsh(setOptions(true)),
  unsetopt: onlyInZsh(setOptions(false)),
}

export const ZSH_CODE_BUILTINS: Models = { emulate: onlyInZsh(emulate) }
