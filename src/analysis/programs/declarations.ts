import { assign, type Member, parseAssignment } from '../run/assignments.ts'
import { findFunction } from '../run/functions.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Argument, templateOf } from '../value.ts'
import type { Model, Models } from './model.ts'

const arrays = new WeakMap<Argument, readonly Member[]>()

/** Attaches the members of `name=(a b)` to the argument `name=`. */
export function arrayArgument(argument: Argument, members: readonly Member[]): Argument {
  arrays.set(argument, members)
  return argument
}

export const DECLARATIONS: Models = {
  declare: declaration(''),
  typeset: declaration(''),
  local: declaration(''),
  export: declaration('gx'),
  readonly: declaration('gr'),
}

/** These take `+x` as well as `-x`, and no option has a value, so they need no table. */
export function declaration(implied: string): Model {
  return ({ shell, call, args }) => {
    const texts = args.map(templateOf)
    const firstName = texts.findIndex((text) => !/^[-+]/.test(text))
    const letters = (sign: string) =>
      texts
        .slice(0, firstName)
        .filter((text) => text[0] === sign)
        .join('')
    let [added, removed] = [implied + letters('-'), letters('+')]
    if (call.program === 'export' && added.includes('n')) [added, removed] = ['g', 'x']
    if (firstName === -1 || /[pF]/.test(added)) return 'unmodelled'
    for (const argument of args.slice(firstName)) {
      if (!added.includes('f')) declare(shell, argument, added, removed)
      else if (added.includes('x')) exportFunction(shell, templateOf(argument))
      else printFunction(shell, templateOf(argument))
    }
    return added.includes('f') ? 'maybe' : 'yes'
  }
}

function exportFunction(shell: ShellState, name: string): void {
  shell.log.update(shell.rare.functions.cell(name), (old) => old && { ...old, owner: 'exported' as const })
}

/** `bash -c "$(declare -f name); name"` is the usual way to take a function through `sudo`. */
function printFunction(shell: ShellState, name: string): void {
  const found = findFunction(shell, name)
  if (found) shell.print(`${name}() ${found.origin.text.slice(found.body.start, found.body.end)}\n`)
}

function declare(shell: ShellState, argument: Argument, added: string, removed: string): void {
  const target = parseAssignment(templateOf(argument))
  if (!target) return
  const { variables } = shell
  const { name, value } = target
  const { frame } = shell.context
  if (frame?.name !== undefined && !added.includes('g')) {
    frame.locals ??= new Map()
    if (!frame.locals.has(name)) frame.locals.set(name, variables.save(name))
    if (!target.appends && target.subscript === undefined)
      variables.reset(name, undefined, variables.has(name, 'x') ? 'x' : '')
  }
  if (added.includes('n')) return variables.reset(name, value, 'n')
  if (/[aA]/.test(added)) {
    const { opaque, value: old } = variables.get(name)
    if (opaque || (shell.isZsh && old === undefined)) variables.set(name, [])
  }
  variables.changeAttributes(name, added.replace(/[^Ailux]/g, ''), removed)
  if (value !== undefined) assign(shell, target, arrays.get(argument) ?? value)
  if (added.includes('r')) variables.changeAttributes(name, 'r')
}
