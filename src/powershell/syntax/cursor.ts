import { LimitError, LIMITS } from '../../analysis/budget.ts'
import { BLANK, classAt, ENDS_WORD, NAME, pastAll } from './characters.ts'
import type { PsExpression, PsGroup, PsScriptBlock, PsStatement } from './nodes.ts'

/** The ways back up the grammar. They are handed in because strings, expressions and statements nest in a circle. */
export interface Grammar {
  readonly statement: (cursor: Cursor) => PsStatement
  readonly pipeline: (cursor: Cursor) => PsStatement
  readonly expression: (cursor: Cursor, commas: boolean) => PsExpression
  readonly group: (cursor: Cursor) => PsGroup
  readonly scriptBlock: (cursor: Cursor) => PsScriptBlock
}

/** Thrown at the first fault, since PowerShell runs nothing of a script that has one. */
export class SyntaxFault {
  readonly expected: string
  readonly at: number

  constructor(expected: string, at: number) {
    this.expected = expected
    this.at = at
  }
}

type Rule<T = unknown> = (cursor: Cursor) => T

/** A construct and how deep it lies. When the stack fills, one is thrown, to be read first on an empty stack. */
interface Construct {
  readonly rule: Rule
  readonly at: number
  readonly depth: number
}

/** Each level takes up to twenty frames of JavaScript's stack, which may be small in a browser. */
const MAX_LEVELS_ON_STACK = 100
const FREE_REREADING = 1_000_000
const REST_OF_LINE = /[^\r\n]*/y

/** A place in the source. PowerShell's tokens depend on where they stand, so each rule reads characters itself. */
export class Cursor {
  at = 0
  readonly source: string
  readonly grammar: Grammar
  #depth = 0
  #depthAtBottom = 0
  #halfway: Construct | undefined
  #readAhead: Map<number, { readonly result: unknown; readonly end: number; readonly depth: number }> | undefined

  constructor(source: string, grammar: Grammar) {
    this.source = source
    this.grammar = grammar
  }

  /** The character `ahead` places on, or nothing past the end. */
  peek(ahead = 0): string {
    const at = this.at + ahead
    return at < this.source.length ? this.source[at]! : ''
  }

  is(classes: number, ahead = 0): boolean {
    return (classAt(this.source, this.at + ahead) & classes) !== 0
  }

  take(text: string): boolean {
    if (!this.source.startsWith(text, this.at)) return false
    this.at += text.length
    return true
  }

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at
    return pattern.test(this.source)
  }

  /** Takes what a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    return this.sees(pattern) ? this.takeUpTo(pattern.lastIndex) : undefined
  }

  takeUpTo(end: number): string {
    return this.source.slice(this.at, (this.at = end))
  }

  takeName(): string {
    return this.takeUpTo(pastAll(this.source, this.at, NAME))
  }

  /** The word that stands here, in lower case, if it is a whole name and so may be a keyword. */
  peekKeyword(): string {
    const end = pastAll(this.source, this.at, NAME)
    return classAt(this.source, end) & ENDS_WORD ? this.source.slice(this.at, end).toLowerCase() : ''
  }

  /** Takes a keyword that continues a statement, on this line or a later one. */
  takeKeyword(keyword: string): boolean {
    const before = this.at
    this.skipLines()
    const found = this.peekKeyword() === keyword
    this.at = found ? this.at + keyword.length : before
    return found
  }

  /** Takes `text`, on this line or a later one. */
  expect(text: string): void {
    this.skipLines()
    if (!this.take(text)) this.fail(`"${text}"`)
  }

  fail(expected: string, at = this.at): never {
    throw new SyntaxFault(expected, at)
  }

  /** Skips blanks, comments and continued lines, and gives the next character. */
  skip(): string {
    for (;;) {
      const character = this.peek()
      if (character === ' ' || this.is(BLANK)) this.at++
      else if (character === '#') this.match(REST_OF_LINE)
      else if (character === '<' && this.peek(1) === '#') this.#skipBlockComment()
      else if (character !== '`') return character
      else if (this.is(BLANK, 1)) this.at++
      else if (!this.take('`\r\n') && !this.take('`\n') && !this.take('`\r')) return character
    }
  }

  /** Skips line ends too, and `separator` if one is given. */
  skipLines(separator = '\n'): string {
    for (; ; this.at++) {
      const character = this.skip()
      if (character !== '\n' && character !== '\r' && character !== separator) return character
    }
  }

  /** Applies a rule one level deeper. */
  nested<T>(rule: Rule<T>): T {
    const known = this.#readAhead?.get(this.at)
    if (known?.depth === this.#depth) {
      this.at = known.end
      return known.result as T
    }
    const onStack = this.#depth - this.#depthAtBottom
    if (this.#depth === LIMITS.nesting) throw new LimitError('nesting', LIMITS.nesting)
    if (onStack === MAX_LEVELS_ON_STACK) throw this.#halfway
    if (onStack === MAX_LEVELS_ON_STACK / 2) this.#halfway = { rule, at: this.at, depth: this.#depth }
    this.#depth++
    const result = rule(this)
    this.#depth--
    return result
  }

  /** Applies the outermost rule. Where the stack would fill, it reads the deep part first and then starts again. */
  read<T>(rule: Rule<T>): T {
    const waiting: Construct[] = [{ rule, at: 0, depth: -1 }]
    for (let allowance = FREE_REREADING + 2 * this.source.length; allowance > 0;) {
      const { rule: next, at, depth } = waiting.at(-1)!
      this.at = at
      this.#depth = this.#depthAtBottom = depth + 1
      try {
        const result = next(this)
        if (waiting.length === 1) return result as T
        ;(this.#readAhead ??= new Map()).set(at, { result, end: this.at, depth })
        waiting.pop()
      } catch (thrown) {
        if (thrown !== this.#halfway) throw thrown
        waiting.push(this.#halfway!)
        allowance -= this.at - at
      }
    }
    throw new LimitError('nesting', LIMITS.nesting)
  }

  #skipBlockComment(): void {
    const end = this.source.indexOf('#>', this.at + 2)
    if (end === -1) this.fail('"#>"')
    this.at = end + 2
  }
}
