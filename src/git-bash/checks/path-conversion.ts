import { programNamedBy } from '../../analysis/path.ts'
import type { Command, Word } from '../../syntax/nodes/index.ts'
import { literalOf } from '../../syntax/words.ts'
import type { Edit } from '../../text/edit.ts'
import type { SimpleCommand, Outline } from '../outline.ts'
import { type Fault, SLASH_FLAG_PROGRAMS } from './shared.ts'

const EXCLUSIONS = 'MSYS2_ARG_CONV_EXCL'
const SETS_CONVERSION = /^MSYS(?:2_ARG_CONV_EXCL|_NO_PATHCONV)\b/

/** These pass their environment on to the program that they start. */
const WRAPPERS = new Set(['command', 'env', 'exec', 'nohup', 'start', 'timeout', 'winpty', 'xargs'])
const GIT_OPTIONS_WITH_VALUE = new Set(['-C', '-c', '--git-dir', '--work-tree', '--namespace'])

const FLAG = /^\/[a-z?][\w?+-]*(?:[:=]|$)/i
const MSYS_FOLDER = /^\/(?:bin|clang(?:arm)?64|dev|etc|home|mingw\d\d|opt|proc|tmp|ucrt64|usr|var)$/
/** `main:.github/x` passes for a list of paths, as only a dot or a slash after the colon does. `main:src/x` is safe. */
const REVISION_AND_PATH = /^(?!-|[a-z]:\/)[^:]+:[./]/i

/** Git Bash turns whatever looks like a POSIX path, or a list of them, into a Windows path for a Windows program. */
export function* pathConversion({ calls }: Outline): Iterable<Fault> {
  for (const call of calls) {
    const { command, program } = call
    if (setsConversion(command)) {
      // The author has taken charge: of this command, or of all that follow.
      if (program === 'export' || command.words.length === 0) return
      continue
    }
    const mangled = mangledWords(call)
    if (mangled.length > 0) yield protect(command, mangled)
  }
}

const setsConversion = ({ assignments, words }: Command): boolean =>
  assignments.some(({ name }) => SETS_CONVERSION.test(name)) || words.some(({ text }) => SETS_CONVERSION.test(text))

function mangledWords({ command: { words }, program }: SimpleCommand): Word[] {
  const isAffected = (name: string) => name === 'git' || SLASH_FLAG_PROGRAMS.has(name)
  if (!isAffected(program) && !WRAPPERS.has(program)) return []
  const at = words.findIndex((word) => isAffected(programNamedBy(word)))
  if (at === -1) return []
  const args = words.slice(at + 1)
  return programNamedBy(words[at]) === 'git' ? revisionsIn(args) : args.filter(isFlag)
}

function isFlag(word: Word): boolean {
  const text = literalOf(word) ?? word.text
  return FLAG.test(text) && !MSYS_FOLDER.test(text)
}

function revisionsIn(args: readonly Word[]): Word[] {
  const at = args.findIndex(
    ({ text }, i) => !text.startsWith('-') && !GIT_OPTIONS_WITH_VALUE.has(args[i - 1]?.text ?? ''),
  )
  if (args[at]?.text !== 'show' && args[at]?.text !== 'cat-file') return []
  const separator = args.findIndex(({ text }) => text === '--')
  const operands = args.slice(at + 1, separator === -1 ? undefined : separator)
  return operands.filter((word) => REVISION_AND_PATH.test(literalOf(word) ?? ''))
}

function protect(command: Command, mangled: readonly Word[]): Fault {
  const mangledSet = new Set(mangled)
  const others = command.words.slice(1).filter((word) => !mangledSet.has(word))
  const drives = drivesNamedBy(others)
  const excluded = new Set<string>()
  const edits: Edit[] = []

  for (const word of mangled) {
    // As much of its start as is known and needs no quoting.
    const head = /^[^\s;'"`$\\]*/.exec(literalOf(word) ?? word.text)![0]
    // An exclusion is a prefix, so `/c` would cover the path `/c/x` too. A doubled slash arrives as one.
    if (drives.has(head)) edits.push({ start: word.start, end: word.start, text: '/' })
    else if (head !== '') excluded.add(head)
  }
  const { start } = command.words[0]!
  if (excluded.size > 0) edits.push({ start, end: start, text: `${EXCLUSIONS}='${[...excluded].join(';')}' ` })

  const list = mangled.map(({ text }) => text).join(' ')
  const message = {
    en: `Kept Git Bash from turning ${list} into a Windows path.`,
    zh: `已阻止 Git Bash 把 ${list} 转换成 Windows 路径。`,
  }
  return { start: mangled[0]!.start, end: mangled.at(-1)!.end, message, edits }
}

/** The one-letter flags with which a path among `words` does or may begin. */
function drivesNamedBy(words: readonly Word[]): Set<string> {
  const mayBeAnyPath = words.some(({ text }) => /^"?[$`~]/.test(text))
  const letters = mayBeAnyPath ? [...'abcdefghijklmnopqrstuvwxyz'] : []
  return new Set([
    ...letters.map((letter) => `/${letter}`),
    ...words.map(({ text }) => text.replace(/^["']/, '').slice(0, 2)),
  ])
}
