import { split } from '../../analysis/run/branches.ts'
import { bind, COMMON_PARAMETERS } from '../run/binding.ts'
import type { PsSession, Use } from '../run/session.ts'
import { truthOf } from '../run/values.ts'
import { readVariable, writeVariable } from '../run/variables.ts'
import { type Cmdlet, CmdletRun } from './cmdlet.ts'
import { CODE_CMDLETS } from './code.ts'
import { CONTENT_CMDLETS } from './content.ts'
import { ITEM_CMDLETS } from './items.ts'
import { LOCATION_CMDLETS } from './locations.ts'
import { PIPELINE_CMDLETS } from './pipeline.ts'

/** Aliases on Windows, and programs elsewhere. Arguments that the cmdlet does not take, as in `rm -rf`, mean the program. */
const ALSO_PROGRAMS = new Set('cat cp ls mkdir mv rm rmdir sort tee diff ps sleep'.split(' '))

const CMDLETS = new Map(
  [...CODE_CMDLETS, ...CONTENT_CMDLETS, ...ITEM_CMDLETS, ...LOCATION_CMDLETS, ...PIPELINE_CMDLETS].flatMap((cmdlet) =>
    cmdlet.names.split(/\s+/).map((name) => [name, cmdlet] as const),
  ),
)

/** `name` is in lower case. */
export const cmdletNamed = (name: string): Cmdlet | undefined => CMDLETS.get(name)

export const mayBeProgram = (name: string): boolean => ALSO_PROGRAMS.has(name)

/** Runs a cmdlet, unless the name turns out to mean a program. */
export function runCmdlet(session: PsSession, name: string, cmdlet: Cmdlet, use: Use): boolean {
  const bound = bind(use.args, cmdlet.parameters ?? [], COMMON_PARAMETERS)
  if (bound.rest.length > 0 && mayBeProgram(name)) return false
  const run = new CmdletRun(session, use, bound)
  // A pipeline fails if any of its stages does, so a later one leaves the status as it is.
  if (!use.input) session.shell.status = 'maybe'
  const pretends = truthOf(run.value('whatif') ?? readVariable(session, 'whatifpreference')) === 'yes'
  if (pretends && cmdlet.effect === 'any' && !CODE_CMDLETS.includes(cmdlet)) return true
  const action = () => cmdlet.run(run)
  const variable = run.text('outvariable')
  if (variable === undefined) action()
  else {
    const output = session.collect(action)
    writeVariable(session, variable, output)
    session.emit(output)
  }
  if (cmdlet.effect !== 'none' && stopsOnError(run)) split(session.shell, 'yes', session.position.onThrow)
  return true
}

function stopsOnError(run: CmdletRun): boolean {
  const preference = run.session.variables.find('erroractionpreference')?.alternatives ?? [null]
  const actions = run.value('erroraction') === undefined ? preference : [run.value('erroraction')]
  return actions.every((action) => typeof action === 'string' && action.toLowerCase() === 'stop')
}
