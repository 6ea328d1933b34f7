import type { Heredoc, Word, WordPart } from '../../syntax/nodes/index.ts'
import { literalOf, partsOf } from '../../syntax/words.ts'
import { assertNever } from '../../text/assert-never.ts'
import { LIMITS } from '../budget.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Field, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, type Template } from '../template.ts'
import { type Argument, argumentOf, valueOf } from '../value.ts'
import { Calculator, numberText } from './arithmetic.ts'
import { expandBraces, mayHoldBraces } from './braces.ts'
import { expandParameter } from './parameter.ts'
import { fieldsOf, patternOf, type Segment, textOf } from './segments.ts'
import { substitute, substituteProcess } from './substitution.ts'

/** Unquoted characters that can make a word into something else: a brace, a glob, a tilde or a gap. */
const LIVE_CHARACTER = /[{*?[~\uFDD0]/
const TILDE = /^~([\w+.-]*)(?=\/|$)/

/** Whether the word is exactly one field, the text that `literalOf` gives. */
export function isInert(word: Word): boolean {
  if (word.parts.length === 0) return !LIVE_CHARACTER.test(word.text)
  return word.parts.every((part) => part.kind !== 'text' || !LIVE_CHARACTER.test(part.value))
}

/** Expands a word with no splitting, as in an assignment or a here-string. */
export function expandText(shell: ShellState, word: Word): Template {
  return word.parts.length === 0 && word.text[0] !== '~' ? word.text : textOf(expandParts(shell, partsOf(word), false))
}

export const expandHeredoc = (shell: ShellState, { parts }: Heredoc): Template =>
  textOf(expandParts(shell, parts, true))

export const expandPattern = (shell: ShellState, word: Word): Template =>
  patternOf(expandParts(shell, partsOf(word), false))

/** The right side of `=~`, in which quoted text stands for itself. */
export const expandRegExp = (shell: ShellState, word: Word): Template =>
  patternOf(expandParts(shell, partsOf(word), false), (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))

export const calculatorOf = (shell: ShellState): Calculator => new Calculator(shell, expandText)

export function expandFields(shell: ShellState, word: Word): readonly Field[] {
  const literal = isInert(word) ? literalOf(word) : undefined
  return literal === undefined ? expandLive(shell, partsOf(word)) : [{ text: literal, spread: false }]
}

function expandLive(shell: ShellState, parts: readonly WordPart[]): readonly Field[] {
  const fieldsIn = (each: readonly WordPart[]) => fieldsOf(shell, expandParts(shell, each, false))
  const fields = mayHoldBraces(parts) ? expandBraces(parts, shell.budget)?.flatMap(fieldsIn) : fieldsIn(parts)
  if (fields && fields.length <= LIMITS.words) return fields
  // The value is lost, but the substitutions in it still run.
  if (!fields) expandParts(shell, parts, false)
  const [first] = parts
  const prefix = first?.kind === 'text' ? first.value.split(LIVE_CHARACTER, 1)[0]! : ''
  return prefix === '' ? UNKNOWN_FIELDS : [{ text: prefix + ANYTHING, spread: true }]
}

/** Adds the arguments that a word gives to `argv`. */
export function expandArguments(shell: ShellState, word: Word, argv: Argument[]): void {
  const fields = expandFields(shell, word)
  const span = shell.spanOf(word)
  const direct = fields.length === 1 && shell.context.origin.text === shell.source && !shell.context.origin.fromDisk
  shell.budget.spendOnItems(fields.length + word.text.length / 64)
  for (const { text, spread, glob } of fields) {
    const argument = argumentOf(text, span, spread, direct)
    argv.push(glob === undefined ? argument : { ...argument, glob: valueOf(glob) })
  }
}

function expandParts(
  shell: ShellState,
  parts: readonly WordPart[],
  quoted: boolean,
  segments: Segment[] = [],
): Segment[] {
  shell.budget.spendOnItems(parts.length)
  const expansion = quoted ? 'quoted' : 'expanded'
  for (const part of parts) {
    switch (part.kind) {
      case 'text':
        if (quoted) segments.push({ kind: 'quoted', text: part.value })
        else segments.push(...expandTilde(shell, part.value, part === parts[0], parts.length === 1))
        break
      case 'escape':
        if (part.value !== '') segments.push({ kind: 'quoted', text: part.value })
        break
      case 'single-quoted':
        segments.push({ kind: 'quoted', text: quoted ? `'${part.value}'` : part.value })
        break
      case 'ansi-c-quoted':
        segments.push({ kind: 'quoted', text: part.value })
        break
      case 'double-quoted':
        if (part.parts.length === 0) segments.push({ kind: 'quoted', text: '' })
        expandParts(shell, part.parts, true, segments)
        break
      case 'parameter':
        for (const segment of expandParameter(shell, part, quoted, operandsOf(shell))) segments.push(segment)
        break
      case 'substitution':
        segments.push({ kind: expansion, text: substitute(shell, part, expandText) })
        break
      case 'process-substitution':
        segments.push({ kind: 'quoted', text: substituteProcess(shell, part) })
        break
      case 'arithmetic':
        segments.push({ kind: 'quoted', text: numberText(calculatorOf(shell).evaluate(part.expression)) })
        break
      case 'unparsed':
        calculatorOf(shell).evaluate(part)
        segments.push({ kind: expansion, text: ANYTHING })
        break
      case 'extglob':
        expandNested(shell, part.parts, false)
        segments.push({ kind: 'bare', text: ANYTHING })
        break
      case 'array':
        // Outside a declaration, as in `eval a=(b c)`, it is only text.
        segments.push({
          kind: 'quoted',
          text: `(${part.elements.map((element) => (element.kind === 'word' ? expandText(shell, element) : ANYTHING)).join(' ')})`,
        })
        break
      default:
        assertNever(part)
    }
  }
  return segments
}

function expandNested(shell: ShellState, parts: readonly WordPart[], quoted: boolean): Segment[] {
  shell.descend()
  const segments = expandParts(shell, parts, quoted)
  shell.nesting--
  return segments
}

const operandsOf = (shell: ShellState) => ({
  calculator: calculatorOf(shell),
  segmentsOf: (word: Word | null, quoted: boolean) => (word ? expandNested(shell, partsOf(word), quoted) : []),
})

function expandTilde(shell: ShellState, text: string, startsWord: boolean, endsWord: boolean): Segment[] {
  const [tilde, user] = (startsWord && TILDE.exec(text)) || []
  if (tilde === undefined || (tilde === text && !endsWord)) return [{ kind: 'bare', text }]
  const directory =
    user === '+' ? shell.cwd : user === '' || user === '-' ? shell.variables.text(user ? 'OLDPWD' : 'HOME') : undefined
  return [
    { kind: 'quoted', text: directory ?? ANYTHING },
    { kind: 'bare', text: text.slice(tilde.length) },
  ]
}
