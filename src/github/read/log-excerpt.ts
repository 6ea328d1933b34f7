import { stripVTControlCharacters } from 'node:util'

const CONTEXT_LINES = 40
/** Errors past this many lines of excerpt are only counted: the first ones are usually the cause. */
const MAX_LINES = 160
const MAX_LINE_LENGTH = 500
/** A line is held with room for its escape codes and for a token that straddles the cut. */
const MAX_RAW_LINE_LENGTH = 4 * MAX_LINE_LENGTH
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/

/** Keeps the lines that lead up to each `##[error]` of an Actions log, in memory that does not grow with the log. */
export class LogExcerpt {
  readonly #kept: string[] = []
  #recent: string[] = []
  #unfinished = ''
  /** Lines since the last kept one. */
  #passed = 0
  #omittedErrors = 0

  write(chunk: string): void {
    const lines = (this.#unfinished + chunk).split('\n')
    this.#unfinished = lines.pop()!.slice(0, MAX_RAW_LINE_LENGTH)
    for (const line of lines) this.#add(line)
    this.#recent = this.#recent.slice(-CONTEXT_LINES)
  }

  /** A log with no error, as of a job that was cancelled, gives its last lines. */
  end(hideTokens: (text: string) => string): string {
    if (this.#unfinished) this.#add(this.#unfinished)
    if (this.#kept.length === 0) this.#keepRecent()
    if (this.#omittedErrors > 0) this.#kept.push(`[${this.#omittedErrors} more errors omitted]`)
    return this.#kept.map((line) => shorten(hideTokens(plain(line)))).join('\n')
  }

  #add(line: string): void {
    this.#recent.push(line)
    this.#passed++
    if (!line.includes('##[error]')) return
    if (this.#kept.length < MAX_LINES) this.#keepRecent()
    else this.#omittedErrors++
  }

  #keepRecent(): void {
    if (this.#passed > CONTEXT_LINES) this.#kept.push(`[${this.#passed - CONTEXT_LINES} lines omitted]`)
    this.#kept.push(...this.#recent.slice(-CONTEXT_LINES))
    this.#recent = []
    this.#passed = 0
  }
}

const plain = (line: string) =>
  stripVTControlCharacters(line.slice(0, MAX_RAW_LINE_LENGTH)).replace(TIMESTAMP, '').trimEnd()

const shorten = (line: string) =>
  line.length > MAX_LINE_LENGTH ? `${[...line].slice(0, MAX_LINE_LENGTH).join('')}…` : line
