import { awk } from './awk.ts'
import { CODE_BUILTINS } from './code.ts'
import { CONTROL_BUILTINS } from './control.ts'
import { DECLARATIONS } from './declarations.ts'
import { DIRECTORY_BUILTINS } from './directories.ts'
import { FILE_KEEPERS, FILE_WRITERS } from './file-writers.ts'
import { FILTERS } from './filters.ts'
import { find, findReach } from './find.ts'
import type { Model, Reach } from './model.ts'
import { parallel } from './parallel.ts'
import { PRINTERS } from './printers.ts'
import { READING_BUILTINS } from './read.ts'
import { sed, sedReach } from './sed.ts'
import { chmod, chmodReach, shellReach, SHELLS } from './shells.ts'
import { STATE_BUILTINS } from './state.ts'
import { WINDOWS_SHELLS } from './windows.ts'
import { WRAPPERS } from './wrapper-table.ts'
import { unwrap, wrapperReach } from './wrappers.ts'
import { xargs, xargsReach } from './xargs.ts'

const UNBOUNDED: Reach = () => undefined
const WRITES: Reach = () => ({ writes: true })

interface Program {
  readonly model: Model
  /** Absent when it starts nothing. */
  readonly reach: Reach | undefined
}

let programs: ReadonlyMap<string, Program> | undefined

function indexPrograms(): ReadonlyMap<string, Program> {
  const group = (reach: Reach | undefined, models: Readonly<Record<string, Model>>) =>
    Object.entries(models).map(([name, model]): [string, Program] => [name, { model, reach }])
  return new Map([
    ...group(undefined, { ...CONTROL_BUILTINS, ...DECLARATIONS, ...DIRECTORY_BUILTINS, ...READING_BUILTINS }),
    ...group(undefined, { ...STATE_BUILTINS, ...PRINTERS, ...FILTERS, awk }),
    ...group(undefined, FILE_KEEPERS),
    ...group(WRITES, FILE_WRITERS),
    ...group(sedReach, { sed }),
    ...group(findReach, { find }),
    ...group(xargsReach, { xargs }),
    ...group(shellReach, SHELLS),
    ...group(chmodReach, { chmod }),
    ...group(UNBOUNDED, { ...CODE_BUILTINS, ...WINDOWS_SHELLS, parallel }),
    ...Object.entries(WRAPPERS).flatMap(([name, wrapper]) =>
      group(wrapperReach(wrapper), { [name]: (run) => unwrap(run, wrapper) }),
    ),
  ])
}

const lookUp = (name: string): Program | undefined => (programs ??= indexPrograms()).get(name)

export const modelOf = (name: string | undefined): Model | undefined =>
  name === undefined ? undefined : lookUp(name)?.model

export const reachOf = (name: string): Reach | undefined => lookUp(name)?.reach
