import { isPresent } from '../../analysis/scripts/on-disk.ts'
import { type Argument, argumentOf, templateOf } from '../../analysis/value.ts'
import { parameterSpecs } from '../run/binding.ts'
import { globArgument, joinPaths, leafOf, parentOf, pathOf, providerOf, temporaryFile } from '../run/paths.ts'
import { argumentFor, removeFiles, startProgram, writeFile } from '../run/programs.ts'
import { ANY_LINES, eachMatch, fromAnswer, is } from '../run/values.ts'
import { writeEnvironment } from '../run/variables.ts'
import { type Cmdlet, type CmdletRun, operandsOf } from './cmdlet.ts'
import { fileItem, listFiles } from './listing.ts'

const PICKING = 'literalpath=pspath=lp filter include exclude credential'

/** Sets what `Env:NAME` names, and tells whether the path is on any drive that holds no files. */
export function setOnDrive(cmdlet: CmdletRun, operand: Argument, value: string): boolean {
  const path = templateOf(operand)
  if (providerOf(path) === 'env') writeEnvironment(cmdlet.session.shell, path.replace(/^env:\/?/i, ''), value)
  return providerOf(path) !== undefined
}

/** The operands, narrowed by `-Filter`, `-Include` and `-Exclude`. */
function pickedFiles(cmdlet: CmdletRun, operands: readonly Argument[]): readonly Argument[] {
  if (!narrows(cmdlet)) return operands
  return operands.flatMap((operand) =>
    listFiles(cmdlet, operand).map((item) => argumentFor(cmdlet.session, item, operand)),
  )
}

const narrows = (cmdlet: CmdletRun) => ['filter', 'include', 'exclude'].some((name) => cmdlet.value(name) !== undefined)

function remove(cmdlet: CmdletRun): void {
  const { session, use } = cmdlet
  const onDisk = operandsOf(cmdlet, true, (path) => session.withUnassignedEmpty(path)).filter(
    (operand) => !setOnDrive(cmdlet, operand, ''),
  )
  const files = pickedFiles(cmdlet, onDisk).flatMap((file) => (cmdlet.has('force') ? withDotFiles(file) : file))
  const listed = [...cmdlet.input('path'), ...cmdlet.input('literalpath')].filter((item) => is('file', item))
  const recursive = cmdlet.has('recurse')
  const isPicked = narrows(cmdlet) || listed.some(({ isDeep }) => isDeep !== undefined)
  const sweeps = recursive ? isPicked && files.every(({ glob }) => !glob) : listed.some(({ isDeep }) => isDeep)
  removeFiles(session.shell, files, { recursive, sweeps }, use)
}

/** To PowerShell, a `*` matches a leading dot too. */
function withDotFiles(file: Argument): Argument[] {
  const glob = file.glob && templateOf(file.glob)
  return glob && /(?:^|\/)\*$/.test(glob) ? [file, globArgument(`${glob.slice(0, -1)}.*`, file)] : [file]
}

function transfer(cmdlet: CmdletRun, words: readonly string[], target: (source: Argument) => string): void {
  const { shell } = cmdlet.session
  for (const source of pickedFiles(cmdlet, operandsOf(cmdlet))) {
    if (!providerOf(templateOf(source))) startProgram(shell, [...words, '--', source, target(source)], cmdlet.use)
  }
}

const destinationOf = (cmdlet: CmdletRun) => () => pathOf(cmdlet.session.shell, cmdlet.text('destination') ?? '.')

function create(cmdlet: CmdletRun, isFolder: boolean): void {
  const { session, use } = cmdlet
  const name = cmdlet.text('name')
  const given = operandsOf(cmdlet, false)
  for (const operand of given.length > 0 ? given : [argumentOf('.', use)]) {
    const content = session.text(cmdlet.input('value'), '')
    if (setOnDrive(cmdlet, operand, content)) continue
    const path = joinPaths([templateOf(operand), ...(name === undefined ? [] : [pathOf(session.shell, name)])])
    if (isFolder) startProgram(session.shell, ['mkdir', '-p', '--', path], use)
    // Only with `-Force` does it replace a file that is there.
    else writeFile(session.shell, path, content, !cmdlet.has('force'), use)
    session.emit({ kind: 'file', text: session.shell.locate(path) })
  }
}

const NEW_ITEM = parameterSpecs('path', 'name itemtype=type value=target credential', 'force')

export const ITEM_CMDLETS: readonly Cmdlet[] = [
  {
    names: 'remove-item ri rm rmdir rd del erase',
    effect: 'any',
    parameters: parameterSpecs('path', `${PICKING} stream`, 'recurse force'),
    run: remove,
  },
  {
    names: 'move-item mi mv move',
    effect: 'any',
    parameters: parameterSpecs('path destination', PICKING, 'force passthru'),
    run: (cmdlet) => transfer(cmdlet, ['mv'], destinationOf(cmdlet)),
  },
  {
    names: 'copy-item cpi cp copy',
    effect: 'any',
    parameters: parameterSpecs('path destination', PICKING, 'force passthru recurse container'),
    run: (cmdlet) => transfer(cmdlet, cmdlet.has('recurse') ? ['cp', '-r'] : ['cp'], destinationOf(cmdlet)),
  },
  {
    names: 'rename-item rni ren',
    effect: 'any',
    parameters: parameterSpecs('path newname', 'literalpath=pspath=lp', 'force passthru'),
    run(cmdlet) {
      const { session } = cmdlet
      const name = session.text(is('block', cmdlet.value('newname')) ? session.unknown() : cmdlet.value('newname'))
      transfer(cmdlet, ['mv'], (source) => joinPaths([parentOf(templateOf(source)) || '.', leafOf(name)]))
    },
  },
  {
    names: 'new-item ni',
    effect: 'any',
    parameters: NEW_ITEM,
    run: (cmdlet) => create(cmdlet, /^d/i.test(cmdlet.text('itemtype') ?? '')),
  },
  { names: 'mkdir md', effect: 'any', parameters: NEW_ITEM, run: (cmdlet) => create(cmdlet, true) },
  {
    names: 'new-temporaryfile',
    effect: 'any',
    run: ({ session }) => session.emit({ kind: 'file', text: temporaryFile(session.shell) }),
  },
  {
    names: 'set-item si',
    effect: 'any',
    parameters: parameterSpecs('path value', PICKING, 'force passthru'),
    run: (cmdlet) => operandsOf(cmdlet).forEach((operand) => setOnDrive(cmdlet, operand, cmdlet.text('value') ?? '')),
  },
  {
    names: 'test-path',
    effect: 'none',
    parameters: parameterSpecs('path', `${PICKING} pathtype=type`, 'isvalid'),
    run(cmdlet) {
      const { session, use } = cmdlet
      const type = cmdlet.text('pathtype')?.toLowerCase()
      const kind = type === 'leaf' ? 'file' : type === 'container' ? 'directory' : undefined
      const answers = operandsOf(cmdlet).map((operand) => {
        startProgram(session.shell, ['test', '-e', operand], use)
        return fromAnswer(isPresent(session.shell, templateOf(operand), kind))
      })
      session.emit(answers.length > 0 ? answers : false)
    },
  },
  {
    names: 'get-item gi resolve-path rvpa convert-path cvpa',
    effect: 'none',
    parameters: parameterSpecs('path', PICKING, 'force relative'),
    run: (cmdlet) =>
      cmdlet.session.emit(
        operandsOf(cmdlet).map((operand) => (providerOf(templateOf(operand)) ? ANY_LINES : fileItem(cmdlet, operand))),
      ),
  },
  {
    names: 'get-childitem gci ls dir',
    effect: 'none',
    parameters: parameterSpecs(
      'path filter',
      'literalpath=pspath=lp include exclude depth attributes',
      'recurse=s=r force name file=af directory=ad hidden=ah=h followsymlink',
    ),
    run(cmdlet) {
      const { session, use, bound } = cmdlet
      if (!session.isObserved) return
      const isGiven = use.input || bound.named.has('path') || bound.named.has('literalpath')
      const operands = isGiven ? operandsOf(cmdlet) : [argumentOf('.', use)]
      const items = session.bounded(operands.flatMap((operand) => listFiles(cmdlet, operand)))
      session.emit(
        cmdlet.has('name')
          ? items.flatMap(eachMatch).map((item) => (is('file', item) && !item.glob ? leafOf(item.text) : ANY_LINES))
          : items,
      )
    },
  },
]
