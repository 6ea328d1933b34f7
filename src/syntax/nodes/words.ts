import type { Span } from '../../text/span.ts'
import type { ArithmeticExpression } from './expressions.ts'
import type { Unparsed } from './index.ts'
import type { Statement } from './statements.ts'

export interface Word extends Span {
  readonly kind: 'word'
  /** The source, quotes and all. `literalOf` gives the value. */
  readonly text: string
  /** Empty for a plain word, one with no quote, backslash or expansion. `partsOf` treats both kinds alike. */
  readonly parts: readonly WordPart[]
}

export type WordPart =
  | Text
  | Escape
  | SingleQuoted
  | AnsiCQuoted
  | DoubleQuoted
  | Expansion
  | ProcessSubstitution
  | Extglob
  | ArrayLiteral

/** What Bash expands even between double quotes. `Unparsed` here is a bad substitution, such as `${a b}`. */
export type Expansion = Parameter | Substitution | Arithmetic | Unparsed

/**
 * Characters that stand for themselves. Directly in a word they are unquoted, so braces, tildes and globs in them
 * are live. Between double quotes and in a heredoc, `value` has its backslash escapes resolved.
 */
export interface Text extends Span {
  readonly kind: 'text'
  readonly value: string
}

/** `\x` outside quotes. `value` is the character, or empty for a line continuation. */
export interface Escape extends Span {
  readonly kind: 'escape'
  readonly value: string
}

/**
 * `'value'`. In the operand of `"${x:-'a'}"` Bash pairs these quotes, yet keeps them in the result.
 * Where it would expand something between them, they are text around that expansion instead.
 */
export interface SingleQuoted extends Span {
  readonly kind: 'single-quoted'
  readonly value: string
}

/** `$'a\n'`, with its escapes resolved in `value`. */
export interface AnsiCQuoted extends Span {
  readonly kind: 'ansi-c-quoted'
  readonly value: string
}

/** `"parts"`, or `$"parts"` when `translated`. */
export interface DoubleQuoted extends Span {
  readonly kind: 'double-quoted'
  readonly translated: boolean
  readonly parts: readonly (Text | Expansion)[]
}

// oxfmt-ignore
export type ParameterOperator =
  | '-' | ':-' | '=' | ':=' | '+' | ':+' | '?' | ':?' // defaults
  | '#' | '##' | '%' | '%%' // trimming
  | '/' | '//' | '/#' | '/%' // replacing
  | '^' | '^^' | ',' | ',,' | '~' | '~~' // letter case
  | ':' // ${name:offset:length}
  | '@' // ${name@Q}, or ${!prefix@} with no operand
  | '*' // ${!prefix*}

/** `$name` or `${name[index]:-operand}` */
export interface Parameter extends Span {
  readonly kind: 'parameter'
  /** A variable, a position such as `1`, or a special parameter such as `@` or `?`. */
  readonly name: string
  /** `${#name}` is a length and `${!name}` is indirect. */
  readonly prefix: '#' | '!' | null
  /** A word, since only the array's type decides between a key and arithmetic. */
  readonly index: Word | null
  readonly operator: ParameterOperator | null
  /** The default, pattern or offset; `null` when it is empty. */
  readonly operand: Word | null
  /** The replacement in `${name/operand/second}` or the length in `${name:operand:second}`; `null` when absent. */
  readonly second: Word | null
  /** zsh: the `(j:,:)` of `${(j:,:)name}`, or the `=` of `${=name}` and `$=name`. */
  readonly flags?: string
  /** zsh: the inner expansion of `${${name}%x}`. `name` is then empty. */
  readonly subject?: Expansion | DoubleQuoted
}

/** `$(body)`, `` `body` ``, or Bash 5.3's `${ body; }` and `${| body; }`, which run in the present shell. */
export interface Substitution extends Span {
  readonly kind: 'substitution'
  readonly opener: '$(' | '`' | '${' | '${|'
  readonly body: readonly Statement[]
}

/** `<(body)` or `>(body)`. zsh's `=(body)` counts as `<(body)`. */
export interface ProcessSubstitution extends Span {
  readonly kind: 'process-substitution'
  readonly opener: '<(' | '>('
  readonly body: readonly Statement[]
}

/** `$((expression))` or `$[expression]` */
export interface Arithmetic extends Span {
  readonly kind: 'arithmetic'
  readonly expression: ArithmeticExpression | null
}

/** `@(a|b)`. The parts are what stands between the parentheses, with each `|` as text. zsh's `(a|b)` and `*(N)` have no operator. */
export interface Extglob extends Span {
  readonly kind: 'extglob'
  readonly operator: '?' | '*' | '+' | '@' | '!' | ''
  readonly parts: readonly WordPart[]
}

/** `(a b [key]=c)`: the value of an assignment, or a part after the text `x=` in a word of `declare x=(a b)`. */
export interface ArrayLiteral extends Span {
  readonly kind: 'array'
  readonly elements: readonly (Word | KeyedElement)[]
}

/** `[index]=value` in an array. */
export interface KeyedElement extends Span {
  readonly kind: 'keyed-element'
  readonly index: Word
  readonly operator: '=' | '+='
  readonly value: Word | null
}

/** `name[index]+=value` */
export interface Assignment extends Span {
  readonly kind: 'assignment'
  readonly name: string
  readonly index: Word | null
  readonly operator: '=' | '+='
  /** `null` for `name=`. */
  readonly value: Word | ArrayLiteral | null
}

export type RedirectOperator = '<' | '>' | '>>' | '>|' | '<>' | '<&' | '>&' | '&>' | '&>>' | '<<<' | '<<' | '<<-'

/** `2>target` */
export interface Redirect extends Span {
  readonly kind: 'redirect'
  /** `2` in `2>file`, or the variable's name in `{name}>file`. */
  readonly descriptor: number | string | null
  readonly operator: RedirectOperator
  /** The file, descriptor or here-string. For a heredoc it is the delimiter, which is never expanded. */
  readonly target: Word
  /** Set for `<<` and `<<-`. It lies on later lines, outside the span of the redirect and often of its command. */
  readonly heredoc: Heredoc | null
}

/** The lines of a here-document, without the closing delimiter. */
export interface Heredoc extends Span {
  readonly kind: 'heredoc'
  /** The delimiter has quotes or a backslash, so nothing in the body is expanded. */
  readonly quoted: boolean
  /** False when the input ends before the delimiter, which Bash accepts with a warning. */
  readonly closed: boolean
  /** For `<<-`, the text has lost its leading tabs. */
  readonly parts: readonly (Text | Expansion)[]
}
