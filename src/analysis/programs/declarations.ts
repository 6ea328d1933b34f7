import { assign, type Member, parseAssignment } from '../run/assignments.ts'
import type { Shell } from '../state/shell.ts'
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
function declaration(implied: string): Model {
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
    if (firstName === -1 || /[pF]/.test(added) || (added.includes('f') && !added.includes('x'))) return 'unmodelled'
    for (const argument of args.slice(firstName)) {
      if (added.includes('f')) exportFunction(shell, templateOf(argument))
      else declare(shell, argument, added, removed)
    }
    return 'yes'
  }
}

function exportFunction(shell: Shell, name: string): void {
  shell.timeline.update(shell.functions.cell(name), (old) => old && { ...old, owner: 'exported' as const })
}

function declare(shell: Shell, argument: Argument, added: string, removed: string): void {
  const target = parseAssignment(templateOf(argument))
  if (!target) return
  const { variables } = shell
  const { name, value } = target
  const { frame } = shell.context
  if (frame?.name !== undefined && !added.includes('g')) {
    if (!frame.locals.has(name)) frame.locals.set(name, variables.save(name))
    if (!target.appends && target.subscript === undefined)
      variables.reset(name, undefined, variables.has(name, 'x') ? 'x' : '')
  }
  if (added.includes('n')) return variables.reset(name, value, 'n')
  if (/[aA]/.test(added) && variables.get(name).opaque) variables.set(name, [])
  variables.changeAttributes(name, added.replace(/[^Ailux]/g, ''), removed)
  if (value !== undefined) assign(shell, target, arrays.get(argument) ?? value)
  if (added.includes('r')) variables.changeAttributes(name, 'r')
}
