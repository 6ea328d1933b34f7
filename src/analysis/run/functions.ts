import type { Frame, ShellFunction } from '../state/context.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, fillGaps } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'

/** Deeper recursion is summed up by one call of which nothing is known. */
export const MAX_RECURSION = 16

export const fieldsFrom = (args: readonly Argument[]): ExpandedField[] =>
  args.map((argument) => ({ text: templateOf(argument), spread: argument.spread }))

export function findFunction(shell: ShellState, name: string): ShellFunction | undefined {
  const cell = shell.hasOwnPrograms ? shell.rare.functions.find(name) : undefined
  const definition = cell && shell.paths.pick(cell)
  return definition?.owner === 'exported' || definition?.owner === shell.variables.process.id ? definition : undefined
}

export function callFunction(
  shell: ShellState,
  name: string,
  definition: ShellFunction,
  args: readonly Argument[],
): void {
  const { budget, context } = shell
  const depth = activeCalls(shell, name)
  const summarises = depth > 0 && (depth >= MAX_RECURSION || !budget.hasFuel)
  const fields = summarises ? UNKNOWN_FIELDS : fieldsFrom(args)
  const signature = budget.hasFuel ? undefined : fillGaps(JSON.stringify([name, fields]), () => ANYTHING)
  if (depth > MAX_RECURSION || (signature && shell.callsWithoutFuel?.has(signature))) {
    shell.printUnknown()
    shell.status = 'maybe'
    return
  }
  if (signature) (shell.callsWithoutFuel ??= new Set()).add(signature)
  if (summarises) shell.context = { ...context, summarising: true }
  runFunction(shell, name, definition, fields)
  shell.context = context
}

export function runFunction(
  shell: ShellState,
  name: string,
  { body, origin }: ShellFunction,
  fields: readonly ExpandedField[],
): void {
  shell.budget.spend(1)
  shell.rare.definitions.set(body, 'called')
  inFrame(shell, name, fields, () => {
    shell.context = { ...shell.context, origin, loop: undefined }
    shell.run([body])
  })
}

/** Runs the body of a function or a sourced file: it can `return`, and with `fields` has its own `$@`. */
export function inFrame(
  shell: ShellState,
  name: string | undefined,
  fields: readonly ExpandedField[] | undefined,
  action: () => void,
): void {
  const { context } = shell
  const frame: Frame = { name, exit: shell.joinPoint(), locals: undefined, caller: context.frame }
  const outerFields = shell.positional.alternatives
  if (fields) shell.log.set(shell.positional, fields)
  shell.context = { ...context, frame }
  action()
  shell.context = context
  frame.exit.merge()
  for (const restore of frame.locals?.values() ?? []) restore()
  if (fields) shell.log.write(shell.positional, outerFields)
}

function activeCalls(shell: ShellState, name: string): number {
  let count = 0
  for (let frame = shell.context.frame; frame; frame = frame.caller) if (frame.name === name) count++
  return count
}
