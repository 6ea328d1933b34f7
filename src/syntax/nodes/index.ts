import type { Span } from '../../text/span.ts'
import type { ArithmeticExpression, TestExpression } from './expressions.ts'
import type { Branch, CaseItem, Statement } from './statements.ts'
import type { Assignment, Heredoc, KeyedElement, Redirect, Word, WordPart } from './words.ts'

export type * from './expressions.ts'
export type * from './statements.ts'
export type * from './words.ts'

export type Node =
  | Script
  | Comment
  | Statement
  | Branch
  | CaseItem
  | Assignment
  | KeyedElement
  | Redirect
  | Heredoc
  | Word
  | WordPart
  | TestExpression
  | ArithmeticExpression

export interface Script extends Span {
  readonly kind: 'script'
  readonly body: readonly Statement[]
  /** Every comment in source order, those in nested scripts included. */
  readonly comments: readonly Comment[]
  /** What `bash -n` would refuse. A faulty line is an `unparsed` statement in `body`, unless it only lacks a closer. */
  readonly errors: readonly ParseError[]
}

export type ParseErrorCode =
  | 'unexpected-token' // `a | | b`
  | 'unexpected-end' // `a |`
  | 'unclosed' // `"a`, or `if a; then b`, at the opener
  | 'ambiguous-heredoc' // valid Bash, in which the parser cannot be sure where the body lies
  | 'too-deep'
  | 'too-long'

export interface ParseError extends Span {
  readonly code: ParseErrorCode
  readonly message: string
}

export interface Comment extends Span {
  readonly kind: 'comment'
  /** With its `#`. */
  readonly text: string
}

/**
 * Text that Bash would refuse. Bash reads backquotes, heredoc bodies, arithmetic and `${...}` only when it runs them,
 * so a fault in one of those is an `unparsed` node with no entry in `errors`.
 */
export interface Unparsed extends Span {
  readonly kind: 'unparsed'
  readonly text: string
  /** What could be read inside. It matters: `$(( 1 $op $(cmd) ))` runs `cmd`, and may well be valid by then. */
  readonly parts: readonly (WordPart | ArithmeticExpression)[]
}
