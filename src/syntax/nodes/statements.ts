import type { Span } from '../../text/span.ts'
import type { ArithmeticExpression, TestExpression } from './expressions.ts'
import type { Unparsed } from './index.ts'
import type { Assignment, Redirect, Word } from './words.ts'

export type Statement =
  | Command
  | Pipeline
  | AndOr
  | Background
  | Negation
  | Timed
  | Coproc
  | FunctionDefinition
  | Compound
  | Unparsed

export type Compound = Subshell | Group | If | While | For | Repeat | ArithmeticFor | Case | Test | ArithmeticCommand

/** A simple command: `A=1 name argument >file`. */
export interface Command extends Span {
  readonly kind: 'command'
  /** Only those before the name. In `export A=1`, `A=1` is a word. */
  readonly assignments: readonly Assignment[]
  /** The name, then the arguments. Empty for `A=1` or `>file` alone. */
  readonly words: readonly Word[]
  readonly redirects: readonly Redirect[]
}

/** `a | b |& c`. `operators[i]` stands after `commands[i]`. */
export interface Pipeline extends Span {
  readonly kind: 'pipeline'
  readonly commands: readonly Statement[]
  readonly operators: readonly ('|' | '|&')[]
}

/** `a && b || c`, which runs from left to right. `operators[i]` stands after `commands[i]`. */
export interface AndOr extends Span {
  readonly kind: 'and-or'
  readonly commands: readonly Statement[]
  readonly operators: readonly ('&&' | '||')[]
}

/** `body &` */
export interface Background extends Span {
  readonly kind: 'background'
  readonly body: Statement
}

/** `! body`. Bash accepts a `!` with nothing after it. */
export interface Negation extends Span {
  readonly kind: 'negation'
  readonly body: Statement | null
}

/** `time -p body` */
export interface Timed extends Span {
  readonly kind: 'time'
  readonly posix: boolean
  readonly body: Statement | null
}

/** `coproc name { body; }` or `coproc command` */
export interface Coproc extends Span {
  readonly kind: 'coproc'
  readonly name: Word | null
  readonly body: Command | Compound
}

/** `name() body` or `function name body` */
export interface FunctionDefinition extends Span {
  readonly kind: 'function'
  readonly name: Word
  readonly body: Compound
  /** zsh: `() { body } args` has an empty name, and runs at once. */
  readonly args?: readonly Word[]
}

/** Redirects after a compound command apply to all of it, and lie within its span. */
interface Redirectable extends Span {
  readonly redirects: readonly Redirect[]
}

/** `( body )` */
export interface Subshell extends Redirectable {
  readonly kind: 'subshell'
  readonly body: readonly Statement[]
}

/** `{ body; }` */
export interface Group extends Redirectable {
  readonly kind: 'group'
  readonly body: readonly Statement[]
  /** zsh: the body is the two groups of `{ a } always { b }`. */
  readonly always?: true
}

export interface If extends Redirectable {
  readonly kind: 'if'
  /** The `if`, then each `elif`. */
  readonly branches: readonly Branch[]
  /** The `else` body; empty when there is none. */
  readonly otherwise: readonly Statement[]
}

/** `if condition; then body` or `elif condition; then body` */
export interface Branch extends Span {
  readonly kind: 'branch'
  readonly condition: readonly Statement[]
  readonly body: readonly Statement[]
}

/** `while condition; do body; done` */
export interface While extends Redirectable {
  readonly kind: 'while'
  readonly keyword: 'while' | 'until'
  readonly condition: readonly Statement[]
  readonly body: readonly Statement[]
}

/** `for variable in items; do body; done` */
export interface For extends Redirectable {
  readonly kind: 'for'
  readonly keyword: 'for' | 'select'
  readonly variable: Word
  /** zsh: the `b` and `c` of `for a b c in …`. */
  readonly moreVariables?: readonly Word[]
  /** `null` without `in`: the loop then goes over `"$@"`. */
  readonly items: readonly Word[] | null
  readonly body: readonly Statement[]
}

/** zsh's `repeat count body` */
export interface Repeat extends Redirectable {
  readonly kind: 'repeat'
  readonly count: Word
  readonly body: readonly Statement[]
}

/** `for ((initial; condition; update)); do body; done` */
export interface ArithmeticFor extends Redirectable {
  readonly kind: 'arithmetic-for'
  readonly initial: ArithmeticExpression | null
  readonly condition: ArithmeticExpression | null
  readonly update: ArithmeticExpression | null
  readonly body: readonly Statement[]
}

/** `case subject in items esac` */
export interface Case extends Redirectable {
  readonly kind: 'case'
  readonly subject: Word
  readonly items: readonly CaseItem[]
}

/** `pattern | pattern) body ;;` */
export interface CaseItem extends Span {
  readonly kind: 'case-item'
  readonly patterns: readonly Word[]
  readonly body: readonly Statement[]
  /** `;&` runs the next body too, and `;;&` goes on testing patterns. The last item needs none. */
  readonly terminator: ';;' | ';&' | ';;&' | null
}

/** `[[ expression ]]`. The single-bracket `[ ... ]` is an ordinary command. */
export interface Test extends Redirectable {
  readonly kind: 'test'
  readonly expression: TestExpression
}

/** `(( expression ))` */
export interface ArithmeticCommand extends Redirectable {
  readonly kind: 'arithmetic-command'
  readonly expression: ArithmeticExpression | null
}
