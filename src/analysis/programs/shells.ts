import { baseName, programOf } from '../path.ts'
import { launch } from '../run/launch.ts'
import { interpreterOf, runShellScript, scriptOnDisk } from '../scripts/bourne.ts'
import { scriptBehind } from '../scripts/on-disk.ts'
import { descriptorAt } from '../state/files.ts'
import { ANYTHING, hasGap, piecesOf, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { factsOf } from './facts.ts'
import { type Model, type Models, type EffectSummary, readOperand, type ProgramRun } from './model.ts'
import { parseShellFlags } from './state.ts'

/** The text of a script that this call wrote or pipes in. */
export function writtenScript(run: ProgramRun, file: Template): Argument | undefined {
  const path = run.shell.locate(file)
  const texts =
    run.shell.files.written(path)?.alternatives ??
    (descriptorAt(path) === undefined ? undefined : readOperand(run, path))
  return texts && scriptFrom(run, texts)
}

function scriptFrom({ shell, call }: ProgramRun, texts: readonly Template[]): Argument | undefined {
  const text = shell.paths.among(texts, ANYTHING)
  shell.budget.spendOnText(text.length)
  return piecesOf(text).some((piece) => piece.trim() !== '') ? argumentOf(text, shell.placeOf(text) ?? call) : undefined
}

/** Runs `./file` if this call wrote it as a shell script, and tells whether no other program could have that name. */
export function runWrittenProgram(run: ProgramRun): boolean {
  const name = templateOf(run.call.name)
  if (!run.shell.files.hasWritten && !name.includes('/')) return false
  const path = name.includes('/') || hasGap(name) ? name : run.shell.files.executables?.get(name)
  const script = path && writtenScript(run, path)
  if (!script) return false
  const [program] = interpreterOf(templateOf(script))
  if (!factsOf(program).isShell) return false
  launch(run, { script, args: run.args, scriptName: name, dialect: program === 'zsh' ? 'zsh' : 'bash' })
  return path === name
}

/** Which folders are on `PATH` is unknown, so a script that has been made executable may be run by its bare name. */
export const chmod: Model = ({ shell, args }) => {
  for (const path of args.map((argument) => shell.locate(templateOf(argument)))) {
    if (!shell.files.written(path)) continue
    ;(shell.files.executables ??= new Map()).set(baseName(path), path)
    shell.rare.ownPrograms.add(programOf(path))
  }
  return 'maybe'
}

export const chmodEffects: EffectSummary = () => ({ file: '' })

export const shell: Model = (run) => {
  // A program of unknown name gets here as `$SHELL`, which is likeliest to be the present shell.
  const isZsh = run.call.program === undefined ? run.shell.isZsh : run.call.program === 'zsh'
  const dialect = isZsh ? 'zsh' : 'bash'
  const { settings, operands } = parseShellFlags(run.args, isZsh)
  if (settings.get('noexec') || settings.has('--version') || settings.has('--help')) return 'unmodelled'
  const [first, ...rest] = operands
  const child = { dialect, settings: [...settings].filter(([, isOn]) => isOn).map(([name]) => name) } as const
  const takesText = settings.has('c')
  const file = first && !settings.has('s') ? templateOf(first) : undefined
  // After the text of `-c` comes `$0`.
  const args = takesText ? rest.slice(1) : file === undefined ? operands : rest
  const stored = takesText ? first && scriptBehind(run.shell, templateOf(first)) : scriptOnDisk(run, file ?? '-')
  if (stored) return runShellScript(run, stored, { ...child, args })
  const written = () => (file === undefined ? scriptFrom(run, readOperand(run, '-')) : writtenScript(run, file))
  const script = takesText ? first : written()
  if (!script) return 'unmodelled'
  return launch(run, { ...child, script, args, scriptName: takesText ? templateOf(rest[0] ?? run.call.name) : file })
}

export const shellEffects: EffectSummary = ([file]) => (file === undefined || /^[-+]/.test(file) ? undefined : { file })

/** The readers of PowerShell and cmd are large, so the caller supplies them, and only once a script needs them. */
const supplied: Model = (run) => {
  const model = run.shell.options.windowsShells?.()[run.call.program!]
  return model ? model(run) : 'unmodelled'
}

export const WINDOWS_SHELLS: Models = { cmd: supplied, powershell: supplied, pwsh: supplied, robocopy: supplied }
