import { lastOption, optionText, parseOptions } from '../options.ts'
import { baseName } from '../path.ts'
import { ANYTHING } from '../template.ts'
import { templateOf } from '../value.ts'
import { type Model, type Models, readInput, readOperand } from './model.ts'

const NO_OPTIONS = {}
const TEE_OPTIONS = { append: { short: 'a' } } as const
const TRUNCATE_OPTIONS = { size: { short: 's', value: 'required' } } as const
const MKTEMP_OPTIONS = {
  directory: { short: 'd' },
  tmpdir: { value: 'attached' },
  parent: { short: 'p', value: 'required', shortOnly: true },
  suffix: { value: 'required' },
} as const
const COPY_OPTIONS = {
  'target-directory': { short: 't', value: 'required' },
  'no-clobber': { short: 'niu' },
  mode: { short: 'mogS', value: 'required' },
} as const

const tee: Model = (run) => {
  const { shell } = run
  const parsed = parseOptions(run.args, TEE_OPTIONS)
  const text = readInput(run, [])
  const appends = lastOption(parsed, 'append') !== undefined
  for (const file of parsed.operands) {
    shell.files.append(shell.files.openForWriting(shell.locate(templateOf(file)), appends, shell.descriptors), text)
  }
  shell.print(text)
  return 'maybe'
}

const mktemp: Model = ({ shell, args }) => {
  const path = shell.files.temporaryPath()
  if (!lastOption(parseOptions(args, MKTEMP_OPTIONS), 'directory')) shell.files.write(path, [''])
  shell.print(`${path}\n`)
  return 'maybe'
}

/** `cp`, and the programs that have the same effect on what their target holds. */
const copy: Model = (run) => {
  const { shell, call } = run
  const parsed = parseOptions(run.args, COPY_OPTIONS)
  const sources = parsed.operands.map(templateOf)
  const folder = optionText(parsed, 'target-directory')
  const target = folder ?? sources.pop()
  if (target === undefined) return 'unmodelled'
  for (const source of sources) {
    const texts = lastOption(parsed, 'no-clobber') ? [ANYTHING] : readOperand(run, source)
    if (call.program === 'mv') shell.files.remove(shell.locate(source))
    // Only the disk knows whether the target is a folder. Both paths are written, since a script will read only the right one.
    const asFile = folder || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target) ? [] : [target]
    for (const path of [...asFile, `${target}/${baseName(source)}`]) shell.files.write(shell.locate(path), texts)
  }
  return 'maybe'
}

const rm: Model = ({ shell, args }) => {
  for (const file of parseOptions(args, NO_OPTIONS).operands) shell.files.remove(shell.locate(templateOf(file)))
  return 'maybe'
}

const touch: Model = ({ shell, args }) => {
  for (const file of parseOptions(args, NO_OPTIONS).operands)
    shell.files.openForWriting(shell.locate(templateOf(file)), true, shell.descriptors)
  return 'maybe'
}

const truncate: Model = ({ shell, args }) => {
  const parsed = parseOptions(args, TRUNCATE_OPTIONS)
  if (optionText(parsed, 'size') !== '0') return 'unmodelled'
  for (const file of parsed.operands) shell.files.write(shell.locate(templateOf(file)), [''])
  return 'maybe'
}

export const FILE_WRITERS: Models = { tee, cp: copy, mv: copy, install: copy, ln: copy }

/** These make or remove files, but put no text in them. */
export const FILE_KEEPERS: Models = { mktemp, rm, touch, truncate }
