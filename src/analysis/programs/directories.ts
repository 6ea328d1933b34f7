import { parseOptions } from '../options.ts'
import type { ShellState } from '../state/shell-state.ts'
import { ANYTHING, type Template } from '../template.ts'
import { templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

const CD_OPTIONS = { links: { short: 'LPe@' } } as const
/** A longer stack of directories is unknown. */
const MAX_STACK_DEPTH = 64

/** A script is written for the case in which its `cd` works, so the directory changes even if the status is open. */
function enter(shell: ShellState, directory: Template): 'maybe' {
  shell.variables.set('OLDPWD', shell.cwd)
  shell.log.set(shell.directory, shell.locate(shell.unknowns.numbered(directory)))
  return 'maybe'
}

const cd: Model = ({ shell, args }) => {
  const [operand] = parseOptions(args, CD_OPTIONS).operands
  if (operand && templateOf(operand) !== '-') return enter(shell, templateOf(operand))
  return enter(shell, shell.variables.text(operand ? 'OLDPWD' : 'HOME') ?? ANYTHING)
}

const pushd: Model = ({ shell, args }) => {
  const stack = shell.paths.pick(shell.rare.directoryStack)
  const text = args[0] && templateOf(args.at(-1)!)
  const rotates = args.length > 1 || /^[-+]\d/.test(text ?? '')
  const known = stack && !rotates && stack.length < MAX_STACK_DEPTH
  shell.log.set(shell.rare.directoryStack, known ? [...(text ? stack : stack.slice(0, -1)), shell.cwd] : undefined)
  shell.printUnknown()
  return enter(shell, rotates ? ANYTHING : (text ?? stack?.at(-1) ?? ANYTHING))
}

const popd: Model = ({ shell, args }) => {
  const stack = args.length === 0 ? shell.paths.pick(shell.rare.directoryStack) : undefined
  if (stack?.length === 0) return 'maybe'
  shell.log.set(shell.rare.directoryStack, stack?.slice(0, -1))
  shell.printUnknown()
  return enter(shell, stack?.at(-1) ?? ANYTHING)
}

const pwd: Model = ({ shell }) => {
  shell.print(`${shell.cwd}\n`)
  return 'yes'
}

export const DIRECTORY_BUILTINS: Models = { cd, pushd, popd, pwd }
