import { withStars } from '../../analysis/glob.ts'
import type { Model } from '../../analysis/programs/model.ts'
import { split } from '../../analysis/run/branches.ts'
import { launch } from '../../analysis/run/launch.ts'
import type { ShellState } from '../../analysis/state/shell-state.ts'
import { ANYTHING, type Template } from '../../analysis/template.ts'
import { type Argument, templateOf } from '../../analysis/value.ts'
import type { Span } from '../../text/span.ts'
import { globArgument, globUnder, leafOf, parentOf, pathOf, patternArgument } from '../run/paths.ts'
import { printedBy, redirectTo, removeFiles, startProgram } from '../run/programs.ts'
import { writeEnvironment } from '../run/variables.ts'
import { type CmdCommand, expandPercents, parseCmdLine } from './cmd-syntax.ts'
import { legacySpelling, splitCommandLine } from './command-line.ts'

/** Git Bash turns a lone `/c` into a path, so people write `//c`. */
const RUN_SWITCH = /^\/{1,2}[ck]$/i
/** What stands in front of another command and may or may not let it run. */
const PREFIX =
  /^(?:@|call\s|else\b|if\s+(?:\/i\s+)?(?:not\s+)?(?:(?:exist|defined|errorlevel)\s+(?:"[^"]*"|\S+)|(?:"[^"]*"|[^\s="]+)\s*(?:==|equ|neq)\s*(?:"[^"]*"|\S+))|for\s[^(]{0,256}\([^)]{0,1024}\)\s*do\b|start\s+(?:"[^"]*"\s+)?(?:\/\w+\s+)*)\s*/i

interface Builtin {
  readonly shell: ShellState
  /** In lower case, without the slash. */
  readonly switches: ReadonlySet<string>
  readonly paths: readonly Template[]
  /** All that follows the name. */
  readonly rest: Template
  readonly span: Span
}

const changeDirectory = ({ shell, rest, span }: Builtin) => {
  const path = rest
    .replace(/^\/d\s/i, '')
    .replaceAll('"', '')
    .trim()
  if (path !== '') startProgram(shell, ['cd', '--', pathOf(shell, path)], span)
}

/** Unlike `rm`, it empties `.` and `..` too, so it gets whole paths. */
function removeDirectory({ shell, switches, paths, span }: Builtin): void {
  const folders = paths.filter((path) => path !== '').map((path) => shell.locate(path))
  startProgram(shell, [...(switches.has('s') ? ['rm', '-r'] : ['rmdir']), '--', ...folders], span)
}

/** Given a folder, `del` empties it. With `/s` it looks for the name in every folder below. */
function deleteFiles({ shell, switches, paths, span }: Builtin): void {
  const operands = paths.flatMap((written) => {
    const path = written.replace(/\*\.\*$/, '*')
    const recursive = switches.has('s')
    const named = recursive
      ? globArgument(globUnder(parentOf(path) || '.', leafOf(path), true), span)
      : patternArgument(path, span)
    return /[*?]/.test(path) || /[^/]\.\w+$/.test(path)
      ? [named]
      : [named, globArgument(globUnder(path, '*', recursive), span)]
  })
  removeFiles(shell, operands, { recursive: false, sweeps: switches.has('s') }, span)
}

const transfer =
  (program: string) =>
  ({ shell, paths, span }: Builtin) =>
    startProgram(shell, [program, '--', ...paths.map((path) => patternArgument(path, span))], span)

function setVariable({ shell, rest }: Builtin): void {
  const [, name, value] = /^([^=/]+)=(.*)/s.exec(rest.replace(/^"(.*)"\s*$/s, '$1')) ?? []
  if (name) writeEnvironment(shell, name, value!)
  shell.status = 'maybe'
}

const BUILTINS = new Map<string, (builtin: Builtin) => void>(
  Object.entries({
    cd: changeDirectory,
    chdir: changeDirectory,
    pushd: transfer('pushd'),
    popd: ({ shell, span }: Builtin) => startProgram(shell, ['popd'], span),
    rd: removeDirectory,
    rmdir: removeDirectory,
    del: deleteFiles,
    erase: deleteFiles,
    copy: transfer('cp'),
    move: transfer('mv'),
    type: transfer('cat'),
    set: setVariable,
    echo: ({ shell, rest, span }: Builtin) => startProgram(shell, ['printf', '%s\\n', rest], span),
    rem: () => {},
  }),
)

function runCommand(shell: ShellState, { text, redirects }: CmdCommand, span: Span): void {
  const { descriptors } = shell
  let command = text.trimStart()
  for (let prefix = PREFIX.exec(command); prefix; prefix = PREFIX.exec(command)) {
    shell.budget.spendOnText(command.length)
    command = command.slice(prefix[0].length)
    // The variable of a `for` stands for something unknown.
    if (/^for/i.test(prefix[0])) command = command.replace(/%%?(?:~[a-z]{0,8})?[a-z]/gi, ANYTHING)
  }
  for (const { descriptor, appends, target } of redirects) {
    if (/^nul$/i.test(target)) shell.connect(descriptor, undefined)
    else redirectTo(shell, descriptor, pathOf(shell, target), appends, span)
  }
  const [, name = '', rest = ''] = /^([a-z]+)(?=[\s/]|$)\s?(.*)/is.exec(command) ?? []
  const builtin = BUILTINS.get(name.toLowerCase())
  if (builtin) {
    // Builtins know no escapes, so `"dir\"` is a folder.
    const words = rest.match(/(?:"[^"]*"?|[^\s",;])+/g) ?? []
    const isSwitch = (word: string) => /^(?:\/{1,2}[a-z?](?::\S*)?)+$/i.test(word)
    const switches = new Set(words.filter(isSwitch).flatMap((word) => word.toLowerCase().split('/')))
    const paths = words.filter((word) => !isSwitch(word)).map((word) => pathOf(shell, word.replaceAll('"', '')))
    builtin({ shell, switches, paths, rest, span })
  } else {
    const [program, ...args] = splitCommandLine(command.trim())
    if (program !== undefined) startProgram(shell, [program.replace(/\.(?:cmd|bat)$/i, ''), ...args], span)
  }
  shell.descriptors = descriptors
}

function runLine(shell: ShellState, line: Template, span: Span): void {
  shell.budget.spendOnItems(line.length)
  const commands = parseCmdLine(expandPercents(shell, line))
  const { descriptors } = shell
  let skipping = shell.joinPoint()
  for (const [nth, command] of commands.entries()) {
    const { operator } = command
    if (operator !== '|' && operator !== commands[nth - 1]?.operator) {
      skipping.merge()
      skipping = shell.joinPoint()
    }
    if (operator === '&&' || operator === '||') split(shell, operator === '&&' ? 'yes' : 'no', skipping)
    if (!shell.log.reachable) continue
    const run = () => runCommand(shell, command, span)
    if (commands[nth + 1]?.operator === '|') shell.connect(0, shell.files.stream([printedBy(shell, run)]))
    else {
      run()
      shell.descriptors = descriptors
    }
  }
  skipping.merge()
}

/** The line that cmd reads after `/c`. Among several arguments, one with a blank arrives between quotes. */
function lineOf(args: readonly Argument[]): Template {
  if (args.length > 1) return args.map((argument) => legacySpelling(withStars(templateOf(argument)))).join(' ')
  return templateOf(args[0]!).replace(/^"([^"]*|".*)"$/s, '$1')
}

export const cmd: Model = (run) => {
  const at = run.args.findIndex((argument) => RUN_SWITCH.test(templateOf(argument)))
  const args = at === -1 ? [] : run.args.slice(at + 1)
  if (args.length === 0) return 'unmodelled'
  const span = { start: args[0]!.start, end: args.at(-1)!.end }
  launch(run, { run: (shell) => runLine(shell, lineOf(args), span) })
  return 'maybe'
}
