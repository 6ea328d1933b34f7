import type { Span } from '../../text/span.ts'

// Chains of operators, members and pipes are lists, so only brackets and prefixes make a tree deep.

/** `'a'`, `"a"`, a here-string or a bare word, with nothing in it to expand. */
export interface Text extends Span {
  readonly kind: 'text'
  readonly value: string
  readonly bare: boolean
}

/** `"a $b $(c)"`, or the bare word `a$b`. */
export interface Expandable extends Span {
  readonly kind: 'expandable'
  readonly parts: readonly (string | Variable | Group)[]
  readonly bare: boolean
}

export interface NumberLiteral extends Span {
  readonly kind: 'number'
  /** As written, which is how a command receives it: `007`, `1kb`. */
  readonly text: string
}

/** `$name`, `${name}`, `$env:NAME` or `@name`. */
export interface Variable extends Span {
  readonly kind: 'variable'
  readonly name: string
  readonly splatted: boolean
}

/** `a, b` and `,a`. */
export interface List extends Span {
  readonly kind: 'list'
  readonly items: readonly Expression[]
}

export interface Group extends Span {
  readonly kind: 'group'
  readonly opener: '(' | '$(' | '@('
  readonly body: readonly Statement[]
}

export interface Hashtable extends Span {
  readonly kind: 'hashtable'
  readonly entries: readonly { readonly key: Expression; readonly value: Statement }[]
}

/** `[Alias('n')] [string] $Name = 'x'` */
export interface ParameterDeclaration {
  readonly name: string
  /** In lower case. */
  readonly types: readonly string[]
  readonly attributes: readonly Attribute[]
  readonly fallback: Expression | undefined
}

/** `[string]`, or with `args`, `[Parameter(Position = 0)]`. Names are in lower case. */
export interface Attribute {
  readonly name: string
  readonly args: readonly { readonly name: string | undefined; readonly value: Expression | undefined }[] | undefined
}

/** `{ ... }`, and the whole script. */
export interface ScriptBlock extends Span {
  readonly kind: 'script-block'
  readonly parameters: readonly ParameterDeclaration[]
  readonly begin: readonly Statement[]
  /** Runs once for each item of the input. */
  readonly process: readonly Statement[]
  /** The `end` block, which is all of a body that names none. */
  readonly body: readonly Statement[]
}

/** `[IO.Path]`, and with an operand the cast `[int] $x`. */
export interface TypeLiteral extends Span {
  readonly kind: 'type'
  /** In lower case, without `System.` */
  readonly name: string
  readonly operand: Expression | undefined
}

export interface Unary extends Span {
  readonly kind: 'unary'
  /** In lower case. */
  readonly operator: string
  readonly operand: Expression
  readonly postfix: boolean
}

/** Operators of one precedence, applied from the left: `a + b - c`. */
export interface Binary extends Span {
  readonly kind: 'binary'
  readonly operands: readonly Expression[]
  /** In lower case. */
  readonly operators: readonly string[]
}

export interface Ternary extends Span {
  readonly kind: 'ternary'
  readonly condition: Expression
  readonly consequent: Expression
  readonly alternative: Expression
}

/** `.key`, `::key`, `[key]`, or with `args` a call of a method. */
export interface Step {
  readonly operator: '.' | '::' | '['
  readonly key: Expression
  readonly args: readonly Expression[] | undefined
}

export interface Access extends Span {
  readonly kind: 'access'
  readonly target: Expression
  readonly steps: readonly Step[]
}

export type Expression =
  | Text
  | Expandable
  | NumberLiteral
  | Variable
  | List
  | Group
  | Hashtable
  | ScriptBlock
  | TypeLiteral
  | Unary
  | Binary
  | Ternary
  | Access

/** `-Name`, `-Name:value` or `--`. */
export interface Parameter extends Span {
  readonly kind: 'parameter'
  /** With its dash and any colon. */
  readonly text: string
  readonly value: Expression | undefined
}

/** What follows `--%`, which goes to a program unparsed. */
export interface Verbatim extends Span {
  readonly kind: 'verbatim'
  readonly text: string
}

export type Element = Expression | Parameter | Verbatim

export interface Redirect extends Span {
  readonly kind: 'redirect'
  /** A digit or `*`. */
  readonly stream: string
  readonly appends: boolean
  /** Absent in `2>&1`. */
  readonly target: Expression | undefined
}

export interface Command extends Span {
  readonly kind: 'command'
  readonly operator: '&' | '.' | undefined
  readonly name: Expression
  readonly elements: readonly Element[]
  readonly redirects: readonly Redirect[]
}

/** An expression that stands as a statement, or starts a pipeline. */
export interface Output extends Span {
  readonly kind: 'output'
  readonly value: Expression
  readonly redirects: readonly Redirect[]
}

export interface Pipeline extends Span {
  readonly kind: 'pipeline'
  readonly stages: readonly (Command | Output)[]
}

export interface Chain extends Span {
  readonly kind: 'chain'
  readonly pipelines: readonly Statement[]
  readonly operators: readonly ('&&' | '||')[]
}

export interface Assignment extends Span {
  readonly kind: 'assignment'
  readonly target: Expression
  /** What stands before the `=`: nothing, `+`, `??` and so on. */
  readonly operator: string
  readonly value: Statement
}

export interface If extends Span {
  readonly kind: 'if'
  readonly branches: readonly { readonly condition: Statement; readonly body: readonly Statement[] }[]
  readonly otherwise: readonly Statement[]
}

interface Labelled extends Span {
  /** In lower case. */
  readonly label: string | undefined
}

export interface Loop extends Labelled {
  readonly kind: 'loop'
  readonly keyword: 'while' | 'for' | 'do-while' | 'do-until'
  readonly initial: Statement | undefined
  readonly condition: Statement | undefined
  readonly update: Statement | undefined
  readonly body: readonly Statement[]
}

export interface Foreach extends Labelled {
  readonly kind: 'foreach'
  readonly variable: Variable
  readonly items: Statement
  readonly body: readonly Statement[]
}

export interface Switch extends Labelled {
  readonly kind: 'switch'
  /** In lower case, without the dash. */
  readonly flags: readonly string[]
  readonly subject: Statement | Expression
  readonly clauses: readonly { readonly pattern: Expression; readonly body: readonly Statement[] }[]
}

export interface Try extends Span {
  readonly kind: 'try'
  readonly body: readonly Statement[]
  readonly catches: readonly (readonly Statement[])[]
  readonly cleanup: readonly Statement[]
}

export interface FunctionDefinition extends Span {
  readonly kind: 'function'
  readonly name: string
  readonly block: ScriptBlock
}

/** `trap`, `class`, `enum`, `data` or `using`, with the code in it, which runs at no fixed time. */
export interface Declaration extends Span {
  readonly kind: 'declaration'
  readonly code: readonly (Statement | Expression)[]
}

export interface Jump extends Span {
  readonly kind: 'jump'
  readonly keyword: 'return' | 'exit' | 'throw' | 'break' | 'continue'
  /** After `break` and `continue`, the label. */
  readonly value: Statement | Expression | undefined
}

export type Statement =
  | Command
  | Output
  | Pipeline
  | Chain
  | Assignment
  | If
  | Loop
  | Foreach
  | Switch
  | Try
  | FunctionDefinition
  | Declaration
  | Jump

export type Node = Statement | Element | Redirect

export const NONE: readonly never[] = []
