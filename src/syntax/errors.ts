import type { Span } from '../text/span.ts'
import { EXPECTATIONS, PAIRS } from './kinds.generated.ts'
import type { ParseError } from './nodes/index.ts'

/** The innermost construct that was open at an error: where it starts, and which of `PAIRS` it is. */
export interface OpenConstruct {
  readonly start: number
  readonly pair: number
}

const MAX_QUOTED_LENGTH = 24
/** Where one of these tokens is out of place, the likeliest cause is that something before it was left open. */
const CLOSER = /^(?:then|elif|else|fi|do|done|esac|\}|\)|\]\]|;;)$/

export function unexpected(
  source: string,
  start: number,
  end: number,
  expectation: number,
  open?: OpenConstruct,
): ParseError {
  const found = source.slice(start, end)
  const isVague = expectation === EXPECTATIONS.length - 1
  let expected = EXPECTATIONS[expectation]
  if (open && (found === '' || isVague || CLOSER.test(found))) {
    const [opener, closer] = PAIRS[open.pair]!
    // The end of the input says nothing about where the fault is, so that error points at the opener.
    if (found === '') return unclosed(open.start, opener, closer)
    expected = `${show(closer)} to go with ${show(opener)}`
  }
  const code = found === '' ? 'unexpected-end' : 'unexpected-token'
  return { code, message: `Unexpected ${show(found)}: expected ${expected}`, start, end }
}

export function unclosedQuote(source: string, start: number): ParseError {
  const opener = /^(?:\$\(\(|\$?'|`)/.exec(source.slice(start, start + 3))?.[0] ?? '$'
  return unclosed(start, opener, opener === '$((' ? ')' : opener.slice(-1))
}

function unclosed(start: number, opener: string, closer: string): ParseError {
  const message = `Unclosed ${show(opener)}: expected ${show(closer)} before the end of the input`
  return { code: 'unclosed', message, start, end: start + opener.length }
}

export const isLimit = (error: ParseError): boolean => error.code === 'too-deep'

export function tooComplex(start: number, end: number): ParseError {
  const message = 'Nested too deeply: the parser has reached its limit and leaves the rest unparsed'
  return { code: 'too-deep', message, start, end }
}

const HEREDOC_DOUBTS = {
  unended: 'No line was found to end this heredoc: expected a delimiter that is a plain or quoted word',
  stranded: 'This heredoc would start in the middle of a command: expected its body inside the substitution',
}

export function ambiguousHeredoc(doubt: keyof typeof HEREDOC_DOUBTS, { start, end }: Span): ParseError {
  return { code: 'ambiguous-heredoc', message: HEREDOC_DOUBTS[doubt], start, end }
}

function show(token: string): string {
  if (token === '') return 'end of the input'
  if (token === '\n') return 'end of the line'
  const shortened = token.length > MAX_QUOTED_LENGTH ? `${token.slice(0, MAX_QUOTED_LENGTH)}…` : token
  return token === '"' ? `'"'` : JSON.stringify(shortened)
}
