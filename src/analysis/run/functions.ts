import type { Frame, ShellFunction } from '../state/context.ts'
import type { Shell } from '../state/shell.ts'
import { type Field, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, fillGaps } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'

/** Deeper recursion is summed up by one call of which nothing is known. */
const MAX_RECURSION = 16

export const fieldsFrom = (args: readonly Argument[]): Field[] =>
  args.map((argument) => ({ text: templateOf(argument), spread: argument.spread }))

export function findFunction(shell: Shell, name: string): ShellFunction | undefined {
  const cell = shell.functions.find(name)
  const definition = cell && shell.chooser.pick(cell)
  return definition?.owner === 'exported' || definition?.owner === shell.variables.process.id ? definition : undefined
}

export function callFunction(shell: Shell, name: string, definition: ShellFunction, args: readonly Argument[]): void {
  const { budget, callsWithoutFuel } = shell
  const depth = activeCalls(shell, name)
  const summarises = depth > 0 && (depth >= MAX_RECURSION || !budget.hasFuel)
  const fields = summarises ? UNKNOWN_FIELDS : fieldsFrom(args)
  const signature = budget.hasFuel ? undefined : fillGaps(JSON.stringify([name, fields]), () => ANYTHING)
  if (depth > MAX_RECURSION || (signature && callsWithoutFuel.has(signature))) {
    shell.printUnknown()
    shell.status = 'maybe'
    return
  }
  if (signature) callsWithoutFuel.add(signature)
  const doubtful = shell.context.doubtful || summarises
  shell.within({ doubtful }, () => runFunction(shell, name, definition, fields))
}

export function runFunction(
  shell: Shell,
  name: string,
  { body, origin }: ShellFunction,
  fields: readonly Field[],
): void {
  shell.definitions.set(body, 'called')
  inFrame(shell, name, fields, () => shell.within({ origin, loop: undefined }, () => shell.run([body])))
}

/** Runs the body of a function or a sourced file: it can `return`, and with `fields` has its own `$@`. */
export function inFrame(
  shell: Shell,
  name: string | undefined,
  fields: readonly Field[] | undefined,
  action: () => void,
): void {
  const frame: Frame = { name, exit: shell.junction(), locals: new Map(), caller: shell.context.frame }
  const outerFields = shell.positional.alternatives
  if (fields) shell.timeline.set(shell.positional, fields)
  shell.within({ frame }, action)
  frame.exit.merge()
  for (const restore of frame.locals.values()) restore()
  if (fields) shell.timeline.write(shell.positional, outerFields)
}

function activeCalls(shell: Shell, name: string): number {
  let count = 0
  for (let frame = shell.context.frame; frame; frame = frame.caller) if (frame.name === name) count++
  return count
}
