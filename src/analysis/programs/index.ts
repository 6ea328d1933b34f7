import { programOf } from '../path.ts'
import { SCRIPT_RUNNERS, withPackageScripts } from '../scripts/runners.ts'
import type { Template } from '../template.ts'
import { CODE_BUILTINS } from './code.ts'
import { CONTROL_BUILTINS } from './control.ts'
import { DECLARATIONS } from './declarations.ts'
import { DIRECTORY_BUILTINS } from './directories.ts'
import { type Facts, factsOf, isShell, listedPrograms, NO_FACTS } from './facts.ts'
import { FILE_KEEPERS, FILE_WRITERS } from './file-writers.ts'
import { FILTERS } from './filters.ts'
import { find, findEffects } from './find.ts'
import type { Model, Models, EffectSummary } from './model.ts'
import { parallel, xargs, xargsEffects } from './xargs.ts'
import { PRINTERS } from './printers.ts'
import { READING_BUILTINS } from './read.ts'
import { sed, sedEffects } from './sed.ts'
import { chmod, chmodEffects, shell, shellEffects, WINDOWS_SHELLS } from './shells.ts'
import { STATE_BUILTINS } from './state.ts'
import { WRAPPERS } from './wrapper-table.ts'
import { unwrap, wrapperEffects } from './wrappers.ts'
import { ZSH_BUILTINS, ZSH_CODE_BUILTINS } from './zsh.ts'

const UNBOUNDED: EffectSummary = () => undefined
const WRITES: EffectSummary = () => ({ writes: true })

/** All that is known of a program or builtin. */
interface Program {
  /** As in `Invocation.program`. */
  readonly program: string | undefined
  readonly facts: Facts
  readonly model: Model | undefined
  /** Absent when it starts nothing and puts no text in a file. */
  readonly effects: EffectSummary | undefined
}

let programs: ReadonlyMap<string, Program> | undefined

function indexPrograms(): ReadonlyMap<string, Program> {
  const byName = new Map(listedPrograms().map((name) => [name, describe(name, factsOf(name))]))
  function add(effects: EffectSummary | undefined, ...groups: Models[]): void {
    for (const models of groups)
      for (const name in models) byName.set(name, describe(name, factsOf(name), models[name], effects))
  }
  add(undefined, CONTROL_BUILTINS, DECLARATIONS, DIRECTORY_BUILTINS, READING_BUILTINS, STATE_BUILTINS)
  add(undefined, PRINTERS, FILTERS, FILE_KEEPERS, ZSH_BUILTINS)
  add(WRITES, FILE_WRITERS)
  add(sedEffects, { sed })
  add(findEffects, { find })
  add(xargsEffects, { xargs })
  for (const name of listedPrograms().filter(isShell)) add(shellEffects, { [name]: shell })
  add(chmodEffects, { chmod })
  add(UNBOUNDED, CODE_BUILTINS, ZSH_CODE_BUILTINS, WINDOWS_SHELLS, { parallel })
  for (const [name, wrapper] of Object.entries(WRAPPERS))
    add(wrapperEffects(wrapper), { [name]: (run) => unwrap(run, wrapper) })
  for (const [name, runner] of Object.entries(SCRIPT_RUNNERS)) {
    const { model, effects } = withPackageScripts(runner, byName.get(name))
    add(effects, { [name]: model })
  }
  return byName
}

function describe(program: string | undefined, facts: Facts, model?: Model, effects?: EffectSummary): Program {
  return { program, facts, model, effects }
}

const lookUp = (name: string): Program | undefined => (programs ??= indexPrograms()).get(name)

/** The program that a command's first word names. */
export function programAt(path: Template): Program {
  const listed = lookUp(path)
  if (listed) return listed
  const program = programOf(path)
  return (program && program !== path && lookUp(program)) || describe(program, NO_FACTS)
}

export const effectsOf = (name: string): EffectSummary | undefined => lookUp(name)?.effects
