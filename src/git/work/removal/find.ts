import { globMatcher } from '../../../analysis/glob.ts'
import {
  allOf,
  type Answer,
  answerOf,
  anyOf,
  type Argument,
  not,
  templateOf,
  type Value,
  valueOf,
} from '../../../analysis/index.ts'
import { baseName } from '../../../analysis/path.ts'
import { fillGaps } from '../../../analysis/template.ts'

/** What a removal takes of each path that it is given: only a file, or also a folder with all that it holds. */
type Reach = 'files' | 'trees'

/** A file or folder that `find` comes to, and what the expression has done with it. */
interface Visit {
  readonly path: string
  readonly isFolder: boolean
  removed?: boolean
  pruned?: boolean
}

/** A test that needs more than the path, such as `-mtime`, answers maybe. */
type Expression = (visit: Visit, isSure: boolean) => Answer

const TAKES_NO_VALUE = /^-(depth|d|xdev|mount|follow|daystart|noleaf|ignore_readdir_race|true|ls)$/
const UNKNOWABLE_WITHOUT_VALUE = /^-(readable|writable|executable|nouser|nogroup)$/

/** A longer expression is taken to select everything, which bounds the recursion. */
const MAX_WORDS = 500

function parse(args: readonly Argument[], printed: Reach | undefined) {
  const first = args.findIndex((arg) => !/^-[HLPEsx]$/.test(templateOf(arg)))
  const rest = args.slice(Math.max(0, first))
  const end = rest.findIndex((arg) => /^[-(!]/.test(templateOf(arg)))
  const starts: readonly (Value | Argument)[] = end === 0 ? [valueOf('.')] : rest.slice(0, end === -1 ? undefined : end)
  const words = rest.slice(end === -1 ? rest.length : end).map((arg) => fillGaps(templateOf(arg), () => '*'))
  const reader = new ExpressionReader(words.length > MAX_WORDS ? ['-delete'] : words, printed)
  return { starts, reader, expression: reader.read() }
}

/** With only these words, the path and the kind of an entry decide whether it is printed. */
const DECIDED_BY_PATH = /^([^-]|-(i?(name|path|wholename)|m(in|ax)depth|type|prune|print0?|not|o|or|a|and)$)/

/** A `find` that only prints, and whose tests need no more than the listing of a folder. */
export function exactFind(args: readonly Argument[]) {
  if (!args.every((arg) => (arg.kind === 'known' || arg.glob) && DECIDED_BY_PATH.test(templateOf(arg))))
    return undefined
  const { starts, reader, expression } = parse(args, 'trees')
  function visit(path: string, isFolder: boolean, depth: number) {
    const entry: Visit = { path, isFolder }
    if (depth >= reader.minDepth) expression(entry, true)
    return { prints: entry.removed === true, enters: isFolder && !entry.pruned && depth < reader.maxDepth }
  }
  return { starts, visit }
}

/** The removals that a `find` makes by itself, or those that another program makes of what it prints. */
export function readFind(args: readonly Argument[], printed?: Reach) {
  const { starts, reader, expression } = parse(args, printed)
  if (!reader.removes) return []

  /** Follows `find` from its start down to one file. */
  function takes(relative: string, start: string): boolean {
    const names = relative === '' ? [] : relative.split('/')
    for (let depth = 0; depth <= Math.min(names.length, reader.maxDepth); depth++) {
      if (depth < reader.minDepth) continue
      const path = [start.replace(/(?<=.)\/$/, ''), ...names.slice(0, depth)].join('/')
      const visit: Visit = { path, isFolder: depth < names.length }
      expression(visit, true)
      if (visit.removed || visit.pruned) return visit.removed === true
    }
    return false
  }
  return starts.map((target) => ({ target, takes, argument: 'start' in target ? target : undefined }))
}

class ExpressionReader {
  minDepth = 0
  maxDepth = Infinity
  removes = false
  readonly #words: readonly string[]
  readonly #printed: Reach | undefined
  #hasAction = false
  #at = 0

  constructor(words: readonly string[], printed: Reach | undefined) {
    this.#words = words
    this.#printed = printed
  }

  /** An expression with no action prints what it selects. */
  read(): Expression {
    const expression = this.#either()
    return this.#hasAction ? expression : both(expression, this.#action(this.#printed))
  }

  #either(): Expression {
    const left = this.#all()
    if (!/^(-o|-or|,)$/.test(this.#words[this.#at] ?? '')) return left
    this.#at++
    const right = this.#either()
    return (visit, isSure) => {
      const answer = left(visit, isSure)
      return answer === 'yes' ? answer : anyOf([answer, right(visit, isSure && answer === 'no')])
    }
  }

  #all(): Expression {
    const isDone = /^(-o|-or|,|\))$/.test(this.#words[this.#at] ?? ')')
    return isDone ? () => 'yes' : both(this.#primary(), this.#all())
  }

  #primary(): Expression {
    const word = this.#words[this.#at++] ?? ''
    if (word === '!' || word === '-not') {
      const inner = this.#primary()
      return (visit, isSure) => not(inner(visit, isSure))
    }
    if (word === '(') {
      const inner = this.#either()
      this.#at++
      return inner
    }
    if (word === '-delete') return this.#action('files')
    if (word === '-print' || word === '-print0') return this.#action(this.#printed)
    if (/^-(exec|ok)(dir)?$/.test(word)) return this.#exec()
    if (word === '-prune') return (visit, isSure) => ((visit.pruned ||= isSure), 'yes')
    // An empty file or folder holds no work.
    if (word === '-empty' || word === '-false') return () => 'no'
    if (word === '-a' || word === '-and' || TAKES_NO_VALUE.test(word)) return () => 'yes'
    return UNKNOWABLE_WITHOUT_VALUE.test(word) ? () => 'maybe' : this.#test(word, this.#words[this.#at++] ?? '')
  }

  #test(name: string, value: string): Expression {
    if (name === '-mindepth') this.minDepth = Number(value) || 0
    if (name === '-maxdepth') this.maxDepth = /^\d+$/.test(value) ? Number(value) : Infinity
    if (name.endsWith('depth')) return () => 'yes'
    if (name === '-type') return ({ isFolder }) => answerOf(value.includes(isFolder ? 'd' : 'f'))
    if (name === '-size' && /^0\w?$/.test(value)) return () => 'no'
    if (/^-i?regex$/.test(name)) return byRegExp(value)
    const [, ignoresCase, part] = /^-(i)?(name|path|wholename)$/.exec(name) ?? []
    if (!part) return () => 'maybe'
    const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text)
    const matches = globMatcher(fold(value))
    return ({ path }) => answerOf(matches(fold(part === 'name' ? baseName(path) : path)))
  }

  #exec(): Expression {
    const end = this.#words.findIndex((word, index) => index >= this.#at && (word === ';' || word === '+'))
    const command = this.#words.slice(this.#at, end === -1 ? undefined : end)
    this.#at += command.length + 1
    const [program = '', ...args] = command[0] === 'sudo' ? command.slice(1) : command
    this.#hasAction = true
    if (program.endsWith('sh') && args.some((arg) => /\brm\b/.test(arg))) return this.#action(this.#printed)
    if (baseName(program) !== 'rm' || !args.includes('{}')) return () => 'maybe'
    return this.#action(args.some((arg) => /^-(\w*[rR]|-r)/.test(arg)) ? 'trees' : 'files')
  }

  #action(reach: Reach | undefined): Expression {
    this.#hasAction = true
    this.removes ||= reach !== undefined
    return (visit) => {
      visit.removed ||= reach === 'trees' || (reach === 'files' && !visit.isFolder)
      return 'yes'
    }
  }
}

/** A pattern is told by the text that it must end in, as most are: `.*\.log` or `.*\.\(o\|a\)`. */
function byRegExp(pattern: string): Expression {
  const endings = /^[^|]*\\\.(?:\\?\(([\w|\\]+?)\\?\)|(\w+))\$?$/.exec(pattern.toLowerCase())
  const extensions = (endings?.[1] ?? endings?.[2])?.split(/\\?\|/)
  return ({ path }) =>
    extensions?.some((extension) => path.toLowerCase().endsWith(`.${extension}`)) === false ? 'no' : 'maybe'
}

const both =
  (left: Expression, right: Expression): Expression =>
  (visit, isSure) => {
    const answer = left(visit, isSure)
    return answer === 'no' ? answer : allOf([answer, right(visit, isSure && answer === 'yes')])
  }
