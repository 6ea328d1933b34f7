import type { Command, Statement, Word } from '../syntax/nodes/index.ts'
import { literalOf } from '../syntax/words.ts'
import { commandsMentioning, type Survey } from './survey.ts'
import { spellingOf } from './word-parts.ts'

const PROGRAM = /\b(?:git|gh)\b/i
const GUARDED = String.raw`(?:commit|push|pr|branch)(?:\.exe)?(?![\w.-])`
const OPTIONS = String.raw`(?: +(?:-[cR] +\S+|--\S+)){0,8}`
const UNGUARDED = String.raw`(?!${GUARDED})(?:[a-z][\w-]*|--version|--help|--exec-path)(?![^\s.,:;)])`

/** At the start of a word, as an alias's value, or after an unknown program. Not in prose: "nothing to commit". */
const SUBCOMMAND = new RegExp(String.raw`(?:^|[=,]|\{(?=\w+,)|\$ +|\bgit-)${GUARDED}`, 'm')
/** The program, unless it is plainly given a subcommand that no rule is about. */
const OPEN_CALL = new RegExp(String.raw`(?<![\w.])(?:git|gh)(?:\.exe)?(?![\w./:-])(?!${OPTIONS} +${UNGUARDED})`, 'i')
/** A name in pieces that could add up to git or gh: `${a}t`. */
const JOINED_NAME = /(?:^|\/)[gith$]{2,}$/i

const PRINTERS = new Set(['echo', 'printf'])
const REWRITERS = new Set(['base64', 'rev', 'tr', 'sed'])

/**
 * Whether the guard may have something to report. The guard's own screen stops at any `eval` or `"$program"`, which
 * most stored scripts have, and analysing one takes many times as long as parsing it. But lint reports a call only when
 * its program and its subcommand are both known, so the script has to write out one of them, or else assemble them.
 */
export const mayCommitOrPush = (survey: Survey): boolean => spellsCall(survey) || assemblesCall(survey)

function spellsCall(survey: Survey): boolean {
  const calls = commandsMentioning(survey, PROGRAM)
  const inCalls = new Set<unknown>(calls.flatMap(({ words }) => words))
  return (
    [...survey.mentions].some(
      ([node, text]) => SUBCOMMAND.test(text) || (!inCalls.has(node) && OPEN_CALL.test(text)),
    ) || calls.some(({ words }) => OPEN_CALL.test(words.map(spellingOf).join(' ')))
  )
}

function assemblesCall({ commands, pipelines }: Survey): boolean {
  return (
    commands.some((command) => hasJoinedName(command) || (runs(REWRITERS, command) && readsConstant(command))) ||
    pipelines.some(({ commands: [first, second] }) => runs(REWRITERS, second) && printsConstant(first))
  )
}

const runs = (programs: ReadonlySet<string>, statement: Statement | undefined): statement is Command =>
  statement?.kind === 'command' && programs.has(statement.words[0]?.text ?? '')

const isConstant = (word: Word): boolean => literalOf(word) !== undefined

const hasJoinedName = ({ words: [name] }: Command): boolean =>
  name !== undefined && name.parts.length > 0 && JOINED_NAME.test(spellingOf(name))

const readsConstant = ({ redirects }: Command): boolean =>
  redirects.some(({ operator, target }) => operator === '<<<' && isConstant(target))

const printsConstant = (statement: Statement | undefined): boolean =>
  runs(PRINTERS, statement) && statement.words.every(isConstant)
