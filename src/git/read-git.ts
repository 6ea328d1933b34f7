import {
  type Argument,
  argumentOf,
  type Invocation,
  mapValue,
  parseOptions,
  resolvePath,
  templateOf,
  UNKNOWN,
  type Value,
} from '../analysis/index.ts'
import { MAX_ALIASES, splitAlias } from './alias-words.ts'
import { Call, nameWord, type GlobalOptions, textOf } from './call.ts'
import { globalOptions } from './options/global.ts'
import { canonicalName, gitCommands, guardedPrograms } from './programs.ts'
import { settingOf, settingsInEnvironment } from './settings.ts'
import { MAX_PATH_LENGTH } from './target.ts'

/** The meaning of `git ...` or `gh ...`: calls, or the shell text of an alias that starts with `!`. */
export type GitReading =
  | { readonly kind: 'calls'; readonly calls: readonly Call[] }
  | {
      readonly kind: 'shell'
      readonly globals: GlobalOptions
      readonly script: Argument
      readonly args: readonly Argument[]
    }

interface GitConfiguration {
  /** The settings inherited from a parent git process, as by the commands of `git -c a=b rebase -x`. */
  readonly inherited: GlobalOptions['settings']
  aliasOf(name: string, globals: GlobalOptions): Value | undefined
}

const NOTHING: GitReading = { kind: 'calls', calls: [] }

/** With any of these options, git prints something and stops. */
const PRINTS = new Set(['help', 'version', 'html-path', 'man-path', 'info-path', 'list-cmds'])

/** An unknown subcommand, as in `git $command`, is judged as each of these. */
const GUESSES = ['push', 'commit', 'worktree']

export function readGit(invocation: Invocation, given: readonly Argument[], context: GitConfiguration): GitReading {
  const certain = invocation.program !== undefined
  const expanded = new Set<string>()
  let globals = initialGlobals(invocation, context)
  let args = given
  for (let round = 0; ; round++) {
    const { options, operands } = parseOptions(args, globalOptions, { stopAtOperand: true })
    if (options.some(({ name, value }) => PRINTS.has(name) || (name === 'exec-path' && !value))) return NOTHING
    globals = withOptions(globals, args.slice(0, args.length - operands.length), options, invocation)
    const [word, ...rest] = operands
    if (!word) return NOTHING
    if (round > MAX_ALIASES) return guess(invocation, globals, rest)

    if (word.kind === 'unknown') {
      if (!certain) return NOTHING
      // In `git $OPTIONS push`, the unknown word is no subcommand.
      if (!word.spread || !startsCommand(rest[0])) return guess(invocation, globals, word.spread ? operands : rest)
      globals = { ...globals, words: [...globals.words, word] }
      args = rest
      continue
    }

    const alias = certain && !gitCommands.has(word.text) ? context.aliasOf(word.text, globals) : undefined
    if (!alias) return { kind: 'calls', calls: [named(word.text, invocation, globals, rest, certain)] }
    // Git refuses an alias that leads back to itself.
    if (expanded.has(word.text)) return NOTHING
    expanded.add(word.text)
    const fromAlias = (text: string) => ({ ...argumentOf(text, word), fromDisk: alias.fromDisk })
    if (templateOf(alias).startsWith('!')) {
      const script = mapValue(alias, (text) => `${text.slice(1)}${rest.length > 0 ? ' "$@"' : ''}`)
      return { kind: 'shell', globals, script: fromAlias(templateOf(script)), args: rest }
    }
    args = [...splitAlias(templateOf(alias)).map(fromAlias), ...rest]
  }
}

function startsCommand(word: Argument | undefined): boolean {
  return word?.kind === 'known' && (gitCommands.has(word.text) || /^-[cC]$/.test(word.text))
}

function guess(invocation: Invocation, globals: GlobalOptions, args: readonly Argument[]): GitReading {
  return { kind: 'calls', calls: GUESSES.map((subcommand) => named(subcommand, invocation, globals, args, false)) }
}

function named(
  subcommand: string,
  invocation: Invocation,
  globals: GlobalOptions,
  args: readonly Argument[],
  certain: boolean,
) {
  let name = `git ${nameWord(subcommand)}`
  let rest = args
  if (guardedPrograms.git.groups.includes(name)) {
    // Only `git submodule` takes options before its action. In `git stash -m drop`, `drop` is a message.
    const at = subcommand === 'submodule' ? args.findIndex((arg) => !textOf(arg)?.startsWith('-')) : 0
    const action = textOf(args[at])
    if (action !== undefined && !action.startsWith('-')) {
      name += ` ${nameWord(action)}`
      rest = args.slice(at + 1)
    }
  }
  return new Call(name === 'git stash' ? 'git stash push' : canonicalName(name), invocation, globals, rest, certain)
}

function initialGlobals(invocation: Invocation, { inherited }: GitConfiguration): GlobalOptions {
  return {
    words: [],
    directory: invocation.cwd,
    gitDir: invocation.env('GIT_DIR')[0],
    workTree: invocation.env('GIT_WORK_TREE')[0],
    settings: [...settingsInEnvironment(invocation), ...inherited],
  }
}

function withOptions(
  globals: GlobalOptions,
  words: readonly Argument[],
  options: Call['parsed']['options'],
  invocation: Invocation,
): GlobalOptions {
  if (words.length === 0) return globals
  let { directory, gitDir, workTree } = globals
  const settings = [...globals.settings]
  for (const option of options) {
    if (option.name === 'config' || option.name === 'config-env') settings.push(...settingOf(option, invocation))
    else if (option.name === 'directory' && option.value) directory = within(option.value, directory)
    else if (option.name === 'git-dir') gitDir = option.value
    else if (option.name === 'work-tree') workTree = option.value
  }
  return { words: [...globals.words, ...words], directory, gitDir, workTree, settings }
}

function within(path: Value, directory: Value): Value {
  return templateOf(directory).length > MAX_PATH_LENGTH ? UNKNOWN : resolvePath(path, directory)
}
