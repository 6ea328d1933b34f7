import { asScript } from '../../analysis/programs/code.ts'
import { type Model, type ProgramRun, readInput } from '../../analysis/programs/model.ts'
import { launch } from '../../analysis/run/launch.ts'
import { ANYTHING, hasGap, type Template } from '../../analysis/template.ts'
import { type Argument, argumentOf, templateOf } from '../../analysis/value.ts'
import { openSession } from '../resolve.ts'
import type { GivenArgument } from '../run/binding.ts'
import { pathOf } from '../run/paths.ts'
import { runCode, runScriptFile } from '../run/script-blocks.ts'
import type { PsSession } from '../run/session.ts'

/** The switches that take a value: the shortest form that is accepted, and the whole name. */
const WITH_VALUE = Object.entries({
  c: 'command',
  cwa: 'cwa',
  commandw: 'commandwithargs',
  f: 'file',
  e: 'encodedcommand',
  ec: 'ec',
  encodeda: 'encodedarguments',
  ea: 'ea',
  ex: 'executionpolicy',
  ep: 'ep',
  inp: 'inputformat',
  if: 'if',
  o: 'outputformat',
  of: 'of',
  w: 'windowstyle',
  wo: 'workingdirectory',
  wd: 'wd',
  config: 'configurationname',
  configurationf: 'configurationfile',
  cus: 'custompipename',
  settings: 'settingsfile',
  psc: 'psconsolefile',
  v: 'version',
})
const SWITCH = /^(?:--?|\/{1,2})([a-z]+)$/i

function decode(encoded: Template): Template {
  if (hasGap(encoded) || !/^[a-z\d+/]+={0,2}$/i.test(encoded) || encoded.length % 4 !== 0) return ANYTHING
  return new TextDecoder('utf-16le').decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)))
}

/** After `-File`, the arguments are strings, of which those with a dash name parameters. */
function scriptArgument(argument: Argument): GivenArgument {
  const { start, end } = argument
  const text = templateOf(argument)
  const [, flag, value] = /^(-[a-z]\w*)(?::(.*))?$/is.exec(text) ?? [text, undefined, text]
  const isBoolean = flag !== undefined && /^\$?(?:true|false)$/i.test(value ?? '')
  return { flag, value: isBoolean ? /t/i.test(value!) : value, start, end }
}

/** What the arguments from the first one that is no option tell PowerShell to run. */
function runOperands(session: PsSession, run: ProgramRun, mode: string, operands: readonly Argument[]): void {
  const [first, ...others] = operands
  const text = first ? templateOf(first) : '-'
  const { start } = first ?? run.call
  const args = others.map(scriptArgument)
  if (text === '-') {
    const script = readInput(run, [])
    runCode(session, argumentOf(script, run.shell.placeOf(script) ?? run.call))
  } else if (mode === 'encodedcommand' || mode === 'ec') runCode(session, argumentOf(decode(text), first!))
  else if (mode === 'commandwithargs' || mode === 'cwa') runCode(session, first!, { args })
  else if (mode === 'command') runCode(session, others.length === 0 ? first! : asScript(operands))
  else if (!runScriptFile(session, text, { start, end: run.call.end, name: first!, args, input: undefined })) {
    run.shell.files.invalidateNamedFiles(operands)
    run.shell.printUnknown()
  }
}

/** `pwsh` and `powershell`. A first operand is a file to the one, and a command to the other. */
export const pwsh: Model = (run) => {
  const edition = run.call.program === 'powershell' ? 'desktop' : 'core'
  let mode = edition === 'desktop' ? 'command' : 'file'
  let cwd: Argument | undefined
  let at = 0
  for (; at < run.args.length; at++) {
    const given = SWITCH.exec(templateOf(run.args[at]!))?.[1]!.toLowerCase()
    if (given === undefined) break
    const name = WITH_VALUE.find(([shortest, whole]) => given.startsWith(shortest) && whole.startsWith(given))?.[1]
    if (/^(?:help|h)$/.test(given) || (name === 'version' && edition === 'core')) return 'unmodelled'
    if (name === undefined) continue
    // `-Command { ... }` arrives with the switch twice.
    while (name === 'command' && run.args[at + 1] && templateOf(run.args[at + 1]!) === '-Command') at++
    const value = run.args[++at]
    if (value && /^(?:workingdirectory|wd)$/.test(name)) cwd = argumentOf(pathOf(run.shell, templateOf(value)), value)
    if (!/^(?:command|cwa|file|encodedcommand|ec$)/.test(name)) continue
    mode = name
    break
  }
  const operands = run.args.slice(at)
  if (operands.length === 0 && !run.shell.descriptors.get(0)) return 'unmodelled'
  launch(run, { cwd, run: (shell) => runOperands(openSession(shell, edition), run, mode, operands) })
  return 'maybe'
}
