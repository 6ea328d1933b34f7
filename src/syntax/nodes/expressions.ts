import type { Span } from '../../text/span.ts'
import type { Unparsed } from './index.ts'
import type { Word } from './words.ts'

/** Parentheses leave no node: the shape of the tree shows the grouping. */
export type TestExpression = TestLogical | TestNot | TestUnary | TestBinary | Word | Unparsed

/** `left && right` in `[[ ]]` */
export interface TestLogical extends Span {
  readonly kind: 'test-logical'
  readonly operator: '&&' | '||'
  readonly left: TestExpression
  readonly right: TestExpression
}

/** `! operand` in `[[ ]]` */
export interface TestNot extends Span {
  readonly kind: 'test-not'
  readonly operand: TestExpression
}

/** `-f operand` */
export interface TestUnary extends Span {
  readonly kind: 'test-unary'
  readonly operator: string
  readonly operand: Word
}

/** `left == right`, `left =~ right`, `left -lt right` */
export interface TestBinary extends Span {
  readonly kind: 'test-binary'
  readonly operator: string
  readonly left: Word
  readonly right: Word
}

/** An operand with quotes or expansions in it, such as `$x` or `10#$n`, is a `Word`. */
export type ArithmeticExpression =
  | ArithmeticNumber
  | ArithmeticVariable
  | ArithmeticUnary
  | ArithmeticBinary
  | ArithmeticConditional
  | Word
  | Unparsed

/** `42`, `0x2a` or `2#101010` */
export interface ArithmeticNumber extends Span {
  readonly kind: 'arithmetic-number'
  readonly text: string
}

/** `name` or `name[index]` */
export interface ArithmeticVariable extends Span {
  readonly kind: 'arithmetic-variable'
  readonly name: string
  readonly index: Word | null
}

/** `-operand`, or `operand++` when `postfix`. */
export interface ArithmeticUnary extends Span {
  readonly kind: 'arithmetic-unary'
  readonly operator: string
  readonly postfix: boolean
  readonly operand: ArithmeticExpression
}

/** `left + right`. Assignments such as `+=`, and the comma, are binary too. */
export interface ArithmeticBinary extends Span {
  readonly kind: 'arithmetic-binary'
  readonly operator: string
  readonly left: ArithmeticExpression
  readonly right: ArithmeticExpression
}

/** `condition ? consequent : alternative` */
export interface ArithmeticConditional extends Span {
  readonly kind: 'arithmetic-conditional'
  readonly condition: ArithmeticExpression
  readonly consequent: ArithmeticExpression
  readonly alternative: ArithmeticExpression
}
