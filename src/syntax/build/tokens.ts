import { decodeAnsiC, ESCAPE, ESCAPE_IN_STRING } from '../escapes.ts'
import { Kind } from '../kinds.generated.ts'
import type { ArithmeticNumber, Parameter, Word, WordPart } from '../nodes/index.ts'
import { NONE, text, word } from './shared.ts'

const DIGIT_ZERO = 0x30
const CONTINUATION = /\\\n/g

export interface ParameterFlags {
  readonly flags: string
}

/** What a token leaves on the stack: a node, or a plain value for the rule around it to use. */
type TokenValue = Word | WordPart | ArithmeticNumber | ParameterFlags | string | number | null

/** @param hasEscapes The scanner saw a backslash that Bash removes. Most tokens have none and skip the search. */
export function buildToken(kind: Kind, source: string, start: number, end: number, hasEscapes: boolean): TokenValue {
  switch (kind) {
    case Kind.Word:
      return word(source, start, end, hasEscapes ? [text(start, end, spelling(source, start, end, true))] : NONE)
    case Kind.Text:
    case Kind.VariableName:
      return text(start, end, spelling(source, start, end, hasEscapes))
    case Kind.StringContent:
    case Kind.HeredocContent: {
      const escape = kind === Kind.StringContent ? ESCAPE_IN_STRING : ESCAPE
      const raw = source.slice(start, end)
      return text(start, end, hasEscapes ? raw.replace(escape, '$1') : raw)
    }
    case Kind.RawString:
      return { kind: 'single-quoted', start, end, value: source.slice(start + 1, end - 1) }
    case Kind.SimpleExpansion:
      return hasEscapes ? unusualParameter(source, start, end) : bareParameter(start, end, source.slice(start + 1, end))
    case Kind.FileDescriptor: {
      if (end - start === 1) return source.charCodeAt(start) - DIGIT_ZERO
      const descriptor = spelling(source, start, end, hasEscapes)
      return descriptor.startsWith('{') ? descriptor.slice(1, -1) : Number(descriptor)
    }
    case Kind.EscapeSequence:
      return { kind: 'escape', start, end, value: escaped(spelling(source, start, end, hasEscapes).slice(1)) }
    case Kind.AnsiCString: {
      const value = decodeAnsiC(source.slice(source.indexOf("'", start) + 1, end - 1))
      return { kind: 'ansi-c-quoted', start, end, value }
    }
    case Kind.Number:
      return { kind: 'arithmetic-number', start, end, text: source.slice(start, end) }
    case Kind.ParameterFlags:
      return { flags: source.slice(start, end) }
    case Kind.ClauseSeparator:
      return null
    default:
      return spelling(source, start, end, hasEscapes)
  }
}

export function spelling(source: string, start: number, end: number, hasContinuations: boolean): string {
  const raw = source.slice(start, end)
  return hasContinuations ? raw.replace(CONTINUATION, '') : raw
}

/** A backslash at the very end of the input escapes nothing, and stays. */
const escaped = (character: string): string => (character === '\n' ? '' : character || '\\')

/** One with a line continuation in it, or zsh's `$=name`, `$#name` and `$name:t:r`. */
function unusualParameter(source: string, start: number, end: number): Parameter {
  const written = spelling(source, start + 1, end, true)
  const [, flags, length, name = written, modifiers] = /^([=~^+]+)?(#)?(\w+|[@*])(?::(.+))?$/.exec(written) ?? []
  return {
    ...bareParameter(start, end, name),
    ...(flags && { flags }),
    ...(length && { prefix: '#' }),
    ...(modifiers && { operator: ':', operand: word(source, end - modifiers.length, end, NONE) }),
  }
}

export function bareParameter(start: number, end: number, name: string): Parameter {
  return { kind: 'parameter', start, end, name, prefix: null, index: null, operator: null, operand: null, second: null }
}
