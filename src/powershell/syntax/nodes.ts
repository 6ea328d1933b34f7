import type { Span } from '../../text/span.ts'

// Chains of operators, members and pipes are lists, so only brackets and prefixes make a tree deep.

/** `'a'`, `"a"`, a here-string or a bare word, with nothing in it to expand. */
export interface PsText extends Span {
  readonly kind: 'text'
  readonly value: string
  readonly bare: boolean
}

/** `"a $b $(c)"`, or the bare word `a$b`. */
export interface PsExpandable extends Span {
  readonly kind: 'expandable'
  readonly parts: readonly (string | PsVariable | PsGroup)[]
  readonly bare: boolean
}

export interface PsNumberLiteral extends Span {
  readonly kind: 'number'
  /** As written, which is how a command receives it: `007`, `1kb`. */
  readonly text: string
}

/** `$name`, `${name}`, `$env:NAME` or `@name`. */
export interface PsVariable extends Span {
  readonly kind: 'variable'
  readonly name: string
  readonly splatted: boolean
}

/** `a, b` and `,a`. */
export interface PsList extends Span {
  readonly kind: 'list'
  readonly items: readonly PsExpression[]
}

export interface PsGroup extends Span {
  readonly kind: 'group'
  readonly opener: '(' | '$(' | '@('
  readonly body: readonly PsStatement[]
}

export interface PsHashtable extends Span {
  readonly kind: 'hashtable'
  readonly entries: readonly { readonly key: PsExpression; readonly value: PsStatement }[]
}

/** `[Alias('n')] [string] $Name = 'x'` */
export interface PsParameterDeclaration {
  readonly name: string
  /** In lower case. */
  readonly types: readonly string[]
  readonly attributes: readonly PsAttribute[]
  readonly fallback: PsExpression | undefined
}

/** `[string]`, or with `args`, `[Parameter(Position = 0)]`. Names are in lower case. */
export interface PsAttribute {
  readonly name: string
  readonly args: readonly { readonly name: string | undefined; readonly value: PsExpression | undefined }[] | undefined
}

/** `{ ... }`, and the whole script. */
export interface PsScriptBlock extends Span {
  readonly kind: 'script-block'
  readonly parameters: readonly PsParameterDeclaration[]
  readonly begin: readonly PsStatement[]
  /** Runs once for each item of the input. */
  readonly process: readonly PsStatement[]
  /** The `end` block, which is all of a body that names none. */
  readonly body: readonly PsStatement[]
}

/** `[IO.Path]`, and with an operand the cast `[int] $x`. */
export interface PsTypeLiteral extends Span {
  readonly kind: 'type'
  /** In lower case, without `System.` */
  readonly name: string
  readonly operand: PsExpression | undefined
}

export interface PsUnary extends Span {
  readonly kind: 'unary'
  /** In lower case. */
  readonly operator: string
  readonly operand: PsExpression
  readonly postfix: boolean
}

/** Operators of one precedence, applied from the left: `a + b - c`. */
export interface PsBinary extends Span {
  readonly kind: 'binary'
  readonly operands: readonly PsExpression[]
  /** In lower case. */
  readonly operators: readonly string[]
}

export interface PsTernary extends Span {
  readonly kind: 'ternary'
  readonly condition: PsExpression
  readonly consequent: PsExpression
  readonly alternative: PsExpression
}

/** `.key`, `::key`, `[key]`, or with `args` a call of a method. */
export interface PsStep {
  readonly operator: '.' | '::' | '['
  readonly key: PsExpression
  readonly args: readonly PsExpression[] | undefined
}

export interface PsAccess extends Span {
  readonly kind: 'access'
  readonly target: PsExpression
  readonly steps: readonly PsStep[]
}

export type PsExpression =
  | PsText
  | PsExpandable
  | PsNumberLiteral
  | PsVariable
  | PsList
  | PsGroup
  | PsHashtable
  | PsScriptBlock
  | PsTypeLiteral
  | PsUnary
  | PsBinary
  | PsTernary
  | PsAccess

/** `-Name`, `-Name:value` or `--`. */
export interface PsParameter extends Span {
  readonly kind: 'parameter'
  /** With its dash and any colon. */
  readonly text: string
  readonly value: PsExpression | undefined
}

/** What follows `--%`, which goes to a program unparsed. */
export interface PsVerbatim extends Span {
  readonly kind: 'verbatim'
  readonly text: string
}

export type PsElement = PsExpression | PsParameter | PsVerbatim

export interface PsRedirect extends Span {
  readonly kind: 'redirect'
  /** A digit or `*`. */
  readonly stream: string
  readonly appends: boolean
  /** Absent in `2>&1`. */
  readonly target: PsExpression | undefined
}

export interface PsCommand extends Span {
  readonly kind: 'command'
  readonly operator: '&' | '.' | undefined
  readonly name: PsExpression
  readonly elements: readonly PsElement[]
  readonly redirects: readonly PsRedirect[]
}

/** An expression that stands as a statement, or starts a pipeline. */
export interface PsOutput extends Span {
  readonly kind: 'output'
  readonly value: PsExpression
  readonly redirects: readonly PsRedirect[]
}

export interface PsPipeline extends Span {
  readonly kind: 'pipeline'
  readonly stages: readonly (PsCommand | PsOutput)[]
}

export interface PsChain extends Span {
  readonly kind: 'chain'
  readonly pipelines: readonly PsStatement[]
  readonly operators: readonly ('&&' | '||')[]
}

export interface PsAssignment extends Span {
  readonly kind: 'assignment'
  readonly target: PsExpression
  /** What stands before the `=`: nothing, `+`, `??` and so on. */
  readonly operator: string
  readonly value: PsStatement
}

export interface PsIf extends Span {
  readonly kind: 'if'
  readonly branches: readonly { readonly condition: PsStatement; readonly body: readonly PsStatement[] }[]
  readonly otherwise: readonly PsStatement[]
}

interface Labelled extends Span {
  /** In lower case. */
  readonly label: string | undefined
}

export interface PsLoop extends Labelled {
  readonly kind: 'loop'
  readonly keyword: 'while' | 'for' | 'do-while' | 'do-until'
  readonly initial?: PsStatement
  readonly condition: PsStatement | undefined
  readonly update?: PsStatement
  readonly body: readonly PsStatement[]
}

export interface PsForeach extends Labelled {
  readonly kind: 'foreach'
  readonly variable: PsVariable
  readonly items: PsStatement
  readonly body: readonly PsStatement[]
}

export interface PsSwitch extends Labelled {
  readonly kind: 'switch'
  /** In lower case, without the dash. */
  readonly flags: readonly string[]
  readonly subject: PsStatement | PsExpression
  readonly clauses: readonly { readonly pattern: PsExpression; readonly body: readonly PsStatement[] }[]
}

export interface PsTry extends Span {
  readonly kind: 'try'
  readonly body: readonly PsStatement[]
  readonly catches: readonly (readonly PsStatement[])[]
  readonly cleanup: readonly PsStatement[]
}

export interface PsFunctionDefinition extends Span {
  readonly kind: 'function'
  readonly name: string
  readonly block: PsScriptBlock
}

/** `trap`, `class`, `enum`, `data` or `using`, with the code in it, which runs at no fixed time. */
export interface PsDeclaration extends Span {
  readonly kind: 'declaration'
  readonly code: readonly (PsStatement | PsExpression)[]
}

export interface PsJump extends Span {
  readonly kind: 'jump'
  readonly keyword: 'return' | 'exit' | 'throw' | 'break' | 'continue'
  /** After `break` and `continue`, the label. */
  readonly value: PsStatement | PsExpression | undefined
}

export type PsStatement =
  | PsCommand
  | PsOutput
  | PsPipeline
  | PsChain
  | PsAssignment
  | PsIf
  | PsLoop
  | PsForeach
  | PsSwitch
  | PsTry
  | PsFunctionDefinition
  | PsDeclaration
  | PsJump

export type PsNode = PsStatement | PsElement | PsRedirect

export const NONE: readonly never[] = []
