import { templateOf } from '../../analysis/value.ts'
import { parameterSpecs } from '../run/binding.ts'
import { providerOf } from '../run/paths.ts'
import { readFile, writeFile } from '../run/programs.ts'
import { ANY_LINES, type PsValue } from '../run/values.ts'
import { writeVariable } from '../run/variables.ts'
import { type Cmdlet, type CmdletRun, operandsOf } from './cmdlet.ts'
import { setOnDrive } from './items.ts'

const WRITING = 'literalpath=pspath=lp encoding filter include exclude stream'
const SET_CONTENT = parameterSpecs('path value', WRITING, 'force nonewline passthru asbytestream')

function write(cmdlet: CmdletRun, items: readonly PsValue[], appends: boolean): void {
  const { session, use } = cmdlet
  const text = cmdlet.has('nonewline') ? session.text(items, '') : session.printed(items)
  for (const operand of operandsOf(cmdlet, cmdlet.value('value') !== undefined)) {
    if (!setOnDrive(cmdlet, operand, session.text(items)))
      writeFile(session.shell, templateOf(operand), text, appends, use)
  }
}

export const CONTENT_CMDLETS: readonly Cmdlet[] = [
  {
    names: 'get-content gc cat type',
    effect: 'none',
    parameters: parameterSpecs('path', 'literalpath=pspath=lp encoding totalcount=first=head tail=last', 'raw force'),
    run(cmdlet) {
      const { session, use, bound } = cmdlet
      const isWhole = bound.rest.length === 0 && !bound.named.has('totalcount') && !bound.named.has('tail')
      for (const operand of operandsOf(cmdlet)) {
        const text = providerOf(templateOf(operand)) ? undefined : readFile(session.shell, operand, use)
        session.emit(text === undefined || !isWhole ? ANY_LINES : cmdlet.has('raw') ? text : session.lines(text))
      }
    },
  },
  {
    names: 'set-content',
    effect: 'any',
    parameters: SET_CONTENT,
    run: (cmdlet) => write(cmdlet, cmdlet.input('value'), false),
  },
  {
    names: 'add-content ac',
    effect: 'any',
    parameters: SET_CONTENT,
    run: (cmdlet) => write(cmdlet, cmdlet.input('value'), true),
  },
  {
    names: 'clear-content clc',
    effect: 'any',
    parameters: SET_CONTENT,
    run: (cmdlet) =>
      operandsOf(cmdlet).forEach((file) => writeFile(cmdlet.session.shell, templateOf(file), '', false, cmdlet.use)),
  },
  {
    names: 'out-file',
    effect: 'any',
    parameters: parameterSpecs(
      'path=filepath encoding',
      'literalpath=pspath=lp inputobject width',
      'append force noclobber=nooverwrite nonewline',
    ),
    run: (cmdlet) => write(cmdlet, cmdlet.input('inputobject'), cmdlet.has('append') || cmdlet.has('noclobber')),
  },
  {
    names: 'tee-object tee',
    effect: 'any',
    parameters: parameterSpecs('path=filepath', 'literalpath=pspath=lp inputobject variable encoding', 'append'),
    run(cmdlet) {
      const items = cmdlet.input('inputobject')
      const variable = cmdlet.text('variable')
      if (variable === undefined) write(cmdlet, items, cmdlet.has('append'))
      else writeVariable(cmdlet.session, variable, items)
      cmdlet.session.emit(items)
    },
  },
]
