import type { ProgramRun } from '../programs/model.ts'
import type { Launch } from '../resolution.ts'
import type { ShellState } from '../state/shell-state.ts'
import { DEFAULT_SEPARATORS } from '../state/variables.ts'
import { ANYTHING, type Template } from '../template.ts'
import { templateOf } from '../value.ts'
import { fieldsFrom } from './functions.ts'
import { inSubshell, runScript } from './subshell.ts'

/** A program that the caller follows itself, as it does another kind of shell. */
type OwnProgram = Pick<Launch, 'cwd' | 'env'> & { readonly run: (shell: ShellState) => void }

export type Child = (Launch | OwnProgram) & {
  /** It inherits no variables, as under `env -i`. */
  readonly emptyEnvironment?: boolean
  /** `$0` */
  readonly scriptName?: Template
  /** Shell options that its command line turns on. */
  readonly settings?: readonly string[]
}

/** Runs a program or a script as a child process of `call`. */
export function launch({ shell, call }: Pick<ProgramRun, 'shell' | 'call'>, child: Child): void {
  if ('argv' in child && child.argv.length === 0) return
  const { variables, log, errexitSuppressed } = shell
  shell.errexitSuppressed = 0
  shell.descend()
  const args = 'argv' in child ? child.argv : 'run' in child ? [] : (child.args ?? [])
  const values = [...args, ...Object.values(child.env ?? {})]
  shell.hasRunDiskText ||= values.some((value) => value?.fromDisk)
  inSubshell(shell, () => {
    const id = shell.nextId()
    variables.process = {
      id,
      inheritsFrom: child.emptyEnvironment ? id : variables.process.inheritsFrom,
      dialect: ('script' in child && child.dialect) || 'bash',
      settings: undefined,
    }
    if (child.cwd) log.set(shell.directory, shell.locate(templateOf(child.cwd)))
    for (const [name, value] of Object.entries(child.env ?? {}))
      variables.reset(name, value ? templateOf(value) : undefined, 'x')
    for (const name of child.settings ?? []) shell.turn(name, true)

    shell.within({ parent: call, frame: undefined, scriptName: child.scriptName ?? ANYTHING }, () => {
      if ('run' in child) return child.run(shell)
      if ('argv' in child)
        return shell.start(child.argv, { start: Math.min(child.argv[0]!.start, call.end), end: call.end })
      // A new shell never takes IFS from its environment.
      variables.reset('IFS', DEFAULT_SEPARATORS)
      log.set(shell.positional, fieldsFrom(args))
      runScript(shell, child.script, child.file)
    })
  })
  shell.nesting--
  shell.errexitSuppressed = errexitSuppressed
}
