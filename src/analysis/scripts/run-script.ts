import type { ProgramRun } from '../programs/model.ts'
import { launch } from '../run/launch.ts'
import { type Argument, argumentOf, valueOf } from '../value.ts'
import { settleTestedVariables } from './bourne.ts'
import { followChild } from './on-disk.ts'
import { type Package, placeOf, scriptOf } from './packages.ts'

/** Runs one script of a package, if it has one of that name. */
export function runOne(run: ProgramRun, owner: Package, name: string, args: readonly Argument[] = []): void {
  const { shell, call } = run
  const text = scriptOf(owner, name)
  if (text === undefined) return
  followChild(shell, `${owner.folder} ${name}`, text.length, () => {
    shell.place = placeOf(owner, name)
    settleTestedVariables(shell, text)
    const script = { ...argumentOf(args.length > 0 ? `${text} "$@"` : text, call), fromDisk: true }
    launch(run, { script, args, cwd: valueOf(owner.folder) })
    // What comes next runs only if this has worked.
    shell.assumeOutcome(true)
  })
}

/** Runs a script between its pre and post scripts. */
export function runWithHooks(
  run: ProgramRun,
  owner: Package,
  name: string,
  args: readonly Argument[],
  hooks = true,
): void {
  if (scriptOf(owner, name) === undefined) return
  if (hooks) runOne(run, owner, `pre${name}`)
  runOne(run, owner, name, args)
  if (hooks) runOne(run, owner, `post${name}`)
}
