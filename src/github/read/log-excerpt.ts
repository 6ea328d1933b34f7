import { stripVTControlCharacters } from 'node:util'
import { keepStart } from '../../text/clip.ts'

const LINES_BEFORE_ERROR = 40
const LINES_BEFORE_FAILURE = 4
const LINES_AFTER_FAILURE = 12
/** Failures past this many lines of excerpt are only counted: the first ones are usually the cause. */
const MAX_LINES = 160
const MAX_LINE_LENGTH = 500
/** A line is held with room for its escape codes and for a token that straddles the cut. */
const MAX_RAW_LINE_LENGTH = 4 * MAX_LINE_LENGTH
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/

/** How test runners and compilers begin the report of a failure. */
const FAILURE = new RegExp(
  [
    String.raw`^\s*(?:--- FAIL:|panic: |fatal error: |WARNING: DATA RACE)`, // Go
    String.raw`^\s*(?:FAIL|FAILED|ERROR)[\s:]+\S`, // Jest, Vitest, pytest, unittest
    String.raw`^\s*(?:[●✕✖×✗✘] |not ok |\d+ failing$)`, // Jest, Node, Playwright, TAP, Mocha
    String.raw`^(?:_{3,} .+ _{3,}$|E {3}|Traceback \(most recent)`, // Python
    String.raw`^(?:error(?:\[E\d+\])?: |---- .+ stdout ----|thread '.+ panicked)`, // Rust
    String.raw`(?:<<< (?:FAILURE|ERROR)!|\sFAILED$|^\[  FAILED  \]|\*\*\*Failed)`, // Maven, Gradle, GoogleTest, CTest
    String.raw`^\s*(?:Failures?:$|Failed \S+ \[|There (?:was|were) \d+ (?:failure|error))`, // RSpec, .NET, PHPUnit
    String.raw`[\d)]:? (?:- )?(?:fatal )?error(?: [A-Z]+\d+)?: `, // GCC, Clang, javac, tsc
  ].join('|'),
)

/** Spares the other lines the removal of their colours. Every form above has one of these. */
const MAY_BE_FAILURE = /fail|error|panic|RACE|[●✕✖×✗✘]|not ok|___|E {3}|Traceback|stdout/i

/**
 * Keeps the lines around each failed test and up to each `##[error]` of an Actions log, in memory that does not grow
 * with the log. Actions marks only the end of a step, which may come long after the test that failed.
 */
export class LogExcerpt {
  readonly #kept: string[] = []
  #recent: string[] = []
  #unfinished = ''
  /** Lines since the last kept one. */
  #passed = 0
  /** Lines still to keep after a failure. */
  #following = 0
  #sawError = false
  #omittedErrors = 0

  write(chunk: string): void {
    const lines = (this.#unfinished + chunk).split('\n')
    this.#unfinished = lines.pop()!.slice(0, MAX_RAW_LINE_LENGTH)
    for (const line of lines) this.#add(line.slice(0, MAX_RAW_LINE_LENGTH))
    this.#recent = this.#recent.slice(-LINES_BEFORE_ERROR)
  }

  /** A log with no error, as of a job that was cancelled, gives its last lines. */
  end(hideTokens: (text: string) => string): string {
    if (this.#unfinished) this.#add(this.#unfinished)
    if (!this.#sawError) this.#keepRecent(LINES_BEFORE_ERROR)
    if (this.#omittedErrors > 0) this.#kept.push(`[${this.#omittedErrors} more errors omitted]`)
    return hideTokens(this.#kept.map(plain).join('\n')).split('\n').map(shorten).join('\n')
  }

  #add(line: string): void {
    this.#recent.push(line)
    this.#passed++
    const hasRoom = this.#kept.length < MAX_LINES
    if (line.includes('##[error]')) {
      // The first is always kept, since a runner's summary stands just before it.
      if (hasRoom || !this.#sawError) this.#keepRecent(LINES_BEFORE_ERROR)
      else this.#omittedErrors++
      this.#sawError = true
      this.#following = 0
    } else if (MAY_BE_FAILURE.test(line) && FAILURE.test(plain(line))) {
      if (hasRoom) this.#keepRecent(LINES_BEFORE_FAILURE + 1)
      else this.#omittedErrors++
      this.#following = hasRoom ? LINES_AFTER_FAILURE : 0
    } else if (this.#following > 0) {
      this.#following--
      this.#keepRecent(1)
    }
  }

  #keepRecent(count: number): void {
    if (this.#passed > count) this.#kept.push(`[${this.#passed - count} lines omitted]`)
    this.#kept.push(...this.#recent.slice(-count))
    this.#recent = []
    this.#passed = 0
  }
}

const plain = (line: string) => stripVTControlCharacters(line).replace(TIMESTAMP, '').trimEnd()

const shorten = (line: string) => keepStart(line, MAX_LINE_LENGTH)
