// Answers that need no tree, read straight from the core's records. What is rare is left to the tree.
import type { Span } from '../text/span.ts'
import { RECORD_SIZE, theCore } from './core.ts'
import { readHeredoc, readSubstitution, startsOnNextLine } from './deferred.ts'
import { Entry, Kind, OPERATORS } from './kinds.generated.ts'
import { MAY_RUN_COMMAND } from './live-quotes.ts'
import type { Node } from './nodes/index.ts'
import { flagsOf, MAX_SOURCE_LENGTH, parse, type ParseOptions } from './parse.ts'
import { isEnclosedQuote } from './replay.ts'
import { SideTables } from './side-tables.ts'
import { walk } from './walk.ts'

export interface ListedCommand extends Span {
  /** The source text of the name and of each argument, quotes and all. Empty for `A=1` or `>file` alone. */
  readonly words: string[]
}

/** Every simple command in the order of the source, those in substitutions, backquotes and heredocs included. */
export function listCommands(source: string, options?: ParseOptions): ListedCommand[] {
  return listWithoutTree(source, options) ?? addCommandsOf([parse(source, options)], []).sort(byStart)
}

/** Whether the source is free of syntax errors. It is quicker than `parse`, since it builds no tree for one that is. */
export function isValid(source: string, options?: ParseOptions): boolean {
  return listWithoutTree(source, options) !== undefined || parse(source, options).errors.length === 0
}

const byStart = (a: Span, b: Span): number => a.start - b.start

function addCommandsOf(roots: readonly Node[], commands: ListedCommand[]): ListedCommand[] {
  const add = (node: Node): void => {
    if (node.kind === 'command')
      commands.push({ words: node.words.map((word) => word.text), start: node.start, end: node.end })
  }
  for (const root of roots) walk(root, add)
  return commands
}

interface HeredocRedirect {
  readonly end: number
  readonly stripsTabs: boolean
}

/** Moving a few commands into place is quicker than a sort, which takes over before the moves turn quadratic. */
const MAX_MOVES = 4096
/** In a body's `${name:-$'...'}`, an escape can spell any character. */
const MAY_RUN_IN_BODY = new RegExp(`${MAY_RUN_COMMAND.source}|\\$'`)
const STRIPS_TABS = Kind.FirstOperator + OPERATORS.indexOf('<<-')

/** The stack of `replay`, with only the kind, start and end of each value. It is kept from one call to the next. */
let stack = new Int32Array(0)

/** Gives nothing for a source with an error, or with a quote or a heredoc that only the tree reads rightly. */
function listWithoutTree(source: string, options: ParseOptions | undefined): ListedCommand[] | undefined {
  if (typeof source !== 'string' || source.length > MAX_SOURCE_LENGTH) return undefined
  const core = theCore()
  core.flags = flagsOf(options)
  const commands: ListedCommand[] = []
  /** Most commands need none of these two. */
  let tables: SideTables | undefined
  let heredocs: HeredocRedirect[] | undefined
  let openBodies = 0
  /** Where the latest command or backquote starts. */
  let lastCode = -1
  let movesLeft = MAX_MOVES
  let top = 0

  for (let batch = core.start(source, 0, Entry.Script); ; batch = core.resume()) {
    const { records } = core
    const count = Math.abs(batch)
    if (top + 3 * count > stack.length) stack = grown(stack, top + 3 * count)
    const values = stack
    for (let at = 0, last = count * RECORD_SIZE; at < last; at += RECORD_SIZE) {
      const kind: Kind = records[at]!
      const start = records[at + 1]!
      const end = records[at + 2]!
      const detail = records[at + 3]!

      if (kind >= Kind.FirstRule && kind < Kind.FirstOperator) {
        const to = top
        top -= 3 * detail
        if (kind === Kind.Command) {
          // A command's record comes after those of the commands inside it.
          let place = commands.length
          for (; place > 0 && commands[place - 1]!.start > start && --movesLeft > 0; place--)
            commands[place] = commands[place - 1]!
          commands[place] = { words: wordsAmong(source, values, top, to), start, end }
          lastCode = start
        } else if (kind === Kind.HeredocRedirect) {
          // Bash runs no substitution in a delimiter.
          if (lastCode > start) return undefined
          const redirect = { end, stripsTabs: values[to - 6] === STRIPS_TABS }
          if (heredocs) heredocs.push(redirect)
          else heredocs = [redirect]
        }
      } else if (kind <= Kind.Skipped) {
        if (kind > Kind.HeredocEnd) return undefined
        if (kind === Kind.HeredocEnd) openBodies--
        else if (kind !== Kind.Comment) {
          openBodies++
          const redirect = heredocs?.[detail]
          if (!redirect || !startsOnNextLine(source, redirect.end, start)) return undefined
          const mayRun = kind === Kind.HeredocBody && MAY_RUN_IN_BODY.test(source.slice(start, end))
          if (mayRun) (tables ??= new SideTables()).note(kind, source, start, end, detail)
        }
        continue
      } else if (kind === Kind.DeferredSubstitution) {
        ;(tables ??= new SideTables()).deferSubstitution(source, start, end, detail !== 0)
        lastCode = start
      } else if (isEnclosedQuote(kind, detail) && mayHoldCommand(kind, source.slice(start, end))) return undefined

      values[top++] = kind
      values[top++] = start
      values[top++] = end
    }
    if (batch >= 0) break
  }

  if (openBodies > 0) return undefined
  if (tables) addDeferredCommands(source, tables, heredocs, commands)
  if (tables?.errors.length) return undefined
  return tables || movesLeft <= 0 ? commands.sort(byStart) : commands
}

/** Each heredoc or backquote that may hold a command gets a tree of its own. */
function addDeferredCommands(
  source: string,
  tables: SideTables,
  heredocs: readonly HeredocRedirect[] | undefined,
  commands: ListedCommand[],
): void {
  const outer = { source, report: tables, depth: 1 }
  for (const body of tables.bodies)
    addCommandsOf(readHeredoc(outer, body, heredocs![body.ordinal]!.stripsTabs).parts, commands)
  for (const substitution of tables.substitutions) addCommandsOf(readSubstitution(outer, substitution), commands)
}

function grown(values: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * length)
  larger.set(values)
  return larger
}

const isWord = (kind: Kind): boolean =>
  kind === Kind.Word || kind === Kind.Concatenation || kind === Kind.SubscriptedWord

function wordsAmong(source: string, values: Int32Array, from: number, to: number): string[] {
  let count = 0
  for (let at = from; at < to; at += 3) if (isWord(values[at]!)) count++
  const words = new Array<string>(count)
  for (let at = from, next = 0; next < count; at += 3) {
    if (isWord(values[at]!)) words[next++] = source.slice(values[at + 1], values[at + 2])
  }
  return words
}

/** In `$'...'` an escape can spell any character. */
const mayHoldCommand = (kind: Kind, text: string): boolean =>
  MAY_RUN_COMMAND.test(text) || (kind === Kind.AnsiCString && /\\[\dxuUc]/.test(text))
