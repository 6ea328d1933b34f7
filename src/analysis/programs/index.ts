import { CODE_BUILTINS } from './code.ts'
import { CONTROL_BUILTINS } from './control.ts'
import { DECLARATIONS } from './declarations.ts'
import { DIRECTORY_BUILTINS } from './directories.ts'
import { FILE_WRITERS } from './file-writers.ts'
import { FILTERS } from './filters.ts'
import { find } from './find.ts'
import type { Model } from './model.ts'
import { PRINTERS } from './printers.ts'
import { READING_BUILTINS } from './read.ts'
import { sed } from './sed.ts'
import { SHELLS } from './shells.ts'
import { STATE_BUILTINS } from './state.ts'
import { WINDOWS_SHELLS } from './windows.ts'
import { WRAPPERS } from './wrapper-table.ts'
import { runsOnlyItsArguments, unwrap } from './wrappers.ts'
import { parallel, xargs } from './xargs.ts'

/**
 * How a program can make others run: by naming them in its `arguments`, in `actions` such as `-exec`, by writing
 * `files` that are run later, or by `anything` at all.
 */
export type Reach = 'arguments' | 'actions' | 'files' | 'anything'

interface Program {
  readonly model: Model
  readonly reach: Reach | undefined
}

let programs: ReadonlyMap<string, Program> | undefined

function indexPrograms(): ReadonlyMap<string, Program> {
  const group = (reach: Reach | undefined, models: Readonly<Record<string, Model>>) =>
    Object.entries(models).map(([name, model]): [string, Program] => [name, { model, reach }])
  return new Map([
    ...group(undefined, { ...CONTROL_BUILTINS, ...DECLARATIONS, ...DIRECTORY_BUILTINS, ...READING_BUILTINS }),
    ...group(undefined, { ...STATE_BUILTINS, ...PRINTERS, ...FILTERS }),
    ...group('files', { ...FILE_WRITERS, sed }),
    ...group('actions', { find }),
    ...group('anything', { ...CODE_BUILTINS, ...SHELLS, ...WINDOWS_SHELLS, xargs, parallel }),
    ...Object.entries(WRAPPERS).flatMap(([name, wrapper]) =>
      group(runsOnlyItsArguments(wrapper) ? 'arguments' : 'anything', { [name]: (run) => unwrap(run, wrapper) }),
    ),
  ])
}

const lookUp = (name: string): Program | undefined => (programs ??= indexPrograms()).get(name)

export const modelOf = (name: string | undefined): Model | undefined =>
  name === undefined ? undefined : lookUp(name)?.model

export const reachOf = (name: string): Reach | undefined => lookUp(name)?.reach
