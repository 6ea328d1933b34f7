import { inSubshell } from '../../analysis/run/subshell.ts'
import { scriptBehind } from '../../analysis/scripts/on-disk.ts'
import { argumentOf } from '../../analysis/value.ts'
import { splitCommandLine } from '../programs/command-line.ts'
import { parameterSpecs } from '../run/binding.ts'
import { pathOf } from '../run/paths.ts'
import { redirectTo, startProgram } from '../run/programs.ts'
import { invokeBlock, runCode, runScriptFile } from '../run/script-blocks.ts'
import { ANY_LINES, is, itemsOf } from '../run/values.ts'
import { writeEnvironment, writeVariable } from '../run/variables.ts'
import type { Cmdlet, CmdletRun } from './cmdlet.ts'

function invokeExpression(cmdlet: CmdletRun): void {
  const { session, use, bound } = cmdlet
  for (const item of cmdlet.input('command')) {
    const text = session.text(item, '\n')
    const span = bound.named.get('command') ?? session.shell.placeOf(text) ?? use
    const stored = scriptBehind(session.shell, text)
    if (!stored || !runScriptFile(session, stored.path, { ...use, args: [], input: undefined, dotted: true }))
      runCode(session, argumentOf(text, span))
  }
}

/** `-ArgumentList` is joined with blanks and not quoted, so the program splits it again. */
function startProcess(cmdlet: CmdletRun): void {
  const { session, use } = cmdlet
  const { shell } = session
  const words = splitCommandLine(cmdlet.text('argumentlist') ?? '')
  const [directory, output] = [cmdlet.text('workingdirectory'), cmdlet.text('redirectstandardoutput')]
  const [input, environment] = [cmdlet.text('redirectstandardinput'), cmdlet.value('environment')]
  inSubshell(shell, () => {
    shell.connect(1, undefined)
    if (output) redirectTo(shell, 1, pathOf(shell, output), false, use)
    if (input)
      shell.connect(0, shell.files.stream(shell.files.read(shell.locate(pathOf(shell, input)), shell.descriptors)))
    if (directory) shell.log.set(shell.directory, shell.locate(pathOf(shell, directory)))
    for (const [name, value] of is('table', environment) ? environment.entries : []) {
      writeEnvironment(shell, name, session.text(value))
    }
    startProgram(shell, [pathOf(shell, cmdlet.text('filepath') ?? ''), ...words], use)
  })
  shell.status = 'maybe'
  if (cmdlet.has('passthru')) session.emit(session.unknown())
}

/** `Invoke-Command`, `Start-Job` and the like. */
function invokeCommand(cmdlet: CmdletRun): void {
  const { session, use } = cmdlet
  const block = use.args.map(({ value }) => value).find((value) => is('block', value))
  const args = itemsOf(cmdlet.value('argumentlist')).map((value) => ({ value, start: use.start, end: use.end }))
  const file = cmdlet.text('filepath')
  if (block) invokeBlock(session, block, { args, input: use.input })
  else if (file === undefined || !runScriptFile(session, file, { ...use, args })) session.emit(ANY_LINES)
}

export const CODE_CMDLETS: readonly Cmdlet[] = [
  {
    names: 'invoke-expression iex',
    effect: 'any',
    parameters: parameterSpecs('command', '', ''),
    run: invokeExpression,
  },
  {
    names: 'start-process saps start',
    effect: 'any',
    parameters: parameterSpecs(
      'filepath=path argumentlist=args',
      `workingdirectory redirectstandardinput=rsi redirectstandardoutput=rso redirectstandarderror=rse windowstyle verb
       credential environment`,
      'wait nonewwindow=nnw passthru usenewenvironment loaduserprofile',
    ),
    run: startProcess,
  },
  {
    names: 'invoke-command icm start-job sajb start-threadjob',
    effect: 'any',
    parameters: parameterSpecs('', 'scriptblock argumentlist=args filepath', ''),
    run: invokeCommand,
  },
  {
    names: 'import-module ipmo',
    effect: 'any',
    parameters: parameterSpecs('name', 'scope prefix', 'force global disablenamechecking'),
    run(cmdlet) {
      for (const name of cmdlet.texts('name'))
        if (/\.psm?1$/i.test(name)) runScriptFile(cmdlet.session, name, { ...cmdlet.use, args: [], dotted: true })
    },
  },
  {
    names: 'measure-command',
    effect: 'session',
    parameters: parameterSpecs('expression', '', ''),
    run(cmdlet) {
      const { session } = cmdlet
      const block = cmdlet.value('expression')
      if (is('block', block)) session.collect(() => invokeBlock(session, block))
      session.emit(session.unknown())
    },
  },
  {
    names: 'set-alias sal new-alias nal',
    effect: 'any',
    parameters: parameterSpecs('name value', 'scope option description', 'force passthru'),
    run(cmdlet) {
      const { commands, shell } = cmdlet.session
      shell.log.set(commands.cell((cmdlet.text('name') ?? '').toLowerCase()), cmdlet.text('value'))
    },
  },
  {
    names: 'set-variable sv set new-variable nv',
    effect: 'session',
    parameters: parameterSpecs('name value', 'scope option description', 'force passthru'),
    run: (cmdlet) =>
      writeVariable(cmdlet.session, cmdlet.text('name') ?? '', cmdlet.value('value') ?? cmdlet.use.input ?? null),
  },
  {
    names: 'remove-variable rv clear-variable clv',
    effect: 'session',
    parameters: parameterSpecs('name', 'scope', 'force'),
    run: (cmdlet) => cmdlet.texts('name').forEach((name) => writeVariable(cmdlet.session, name, null)),
  },
  {
    names: 'get-command gcm',
    effect: 'none',
    parameters: parameterSpecs('name', 'commandtype module', 'all'),
    run(cmdlet) {
      // Wherever the program lies, its path ends in its name.
      const { session } = cmdlet
      const path = `${session.shell.unknowns.fresh()}/${cmdlet.text('name') ?? session.text(session.unknown())}`
      session.emit({ kind: 'opaque', text: path })
    },
  },
]
