import type { Heredoc, Parameter, Word, WordPart } from '../../syntax/nodes/index.ts'
import { partsOf } from '../../syntax/words.ts'
import { assertNever } from '../../text/assert-never.ts'
import { LIMITS } from '../budget.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, type Template } from '../template.ts'
import { type Argument, argumentOf, knownArgument, valueOf } from '../value.ts'
import { Calculator, numberText } from './arithmetic.ts'
import { expandBraces, mayHoldBraces } from './braces.ts'
import { readElement } from './elements.ts'
import { inertTextOf, isInertText, LIVE_CHARACTER } from './inert.ts'
import { expandParameter, isPlainVariable } from './parameter.ts'
import { fieldsOf, patternOf, type Segment, textOf } from './segments.ts'
import { expandZshParameter } from './zsh-parameter.ts'
import { zshFields, zshText } from './zsh-word.ts'
import { substitute, substituteProcess } from './substitution.ts'

/** A word inside another, as in `${a:-${b}}`, takes this much of a level on the stack. */
const WORD_LEVEL = 0.25
const TILDE = /^~([\w+.-]*)(?=\/|$)/
const NAME_BEFORE_TILDE = /^[A-Za-z_]\w*\+?=(?=~)/

/** Expands a word with no splitting, as in an assignment or a here-string. */
export function expandText(shell: ShellState, word: Word): Template {
  if (word.parts.length === 0 && word.text[0] !== '~' && word.text[0] !== '=') return word.text
  return !shell.isZsh && isSimple(word.parts, true)
    ? expandSimple(shell, word.parts)
    : textOf(expandParts(shell, partsOf(word), false))
}

/**
 * Whether the parts are only text, `$name` and `$(command)`, and so one piece of text. Most words that need any state
 * are, as `"$dir/$(date)"` is, and they can do without segments. In a word that is split, expansions must be quoted.
 */
function isSimple(parts: readonly WordPart[], isUnsplit: boolean): boolean {
  for (const part of parts) {
    if (part.kind === 'double-quoted') {
      for (const inner of part.parts) if (inner.kind !== 'text' && !isSimpleExpansion(inner)) return false
    } else if (part.kind === 'text' ? !isInertText(part.value) : !(isUnsplit && isSimpleExpansion(part))) return false
  }
  return parts.length > 0
}

const isSimpleExpansion = (part: WordPart): boolean =>
  part.kind === 'parameter' ? isPlainVariable(part) : part.kind === 'substitution'

function expandSimple(shell: ShellState, parts: readonly WordPart[]): Template {
  shell.budget.spendOnItems(parts.length)
  let text = ''
  for (const part of parts) {
    if (part.kind === 'text') text += part.value
    else if (part.kind === 'parameter') text += readElement(shell, part.name) ?? ''
    else if (part.kind === 'substitution') text += substitute(shell, part, expandText)
    else if (part.kind === 'double-quoted') text += expandSimple(shell, part.parts)
  }
  return text
}

export const expandDeclared = (shell: ShellState, word: Word): Template =>
  NAME_BEFORE_TILDE.test(word.text) ? textOf(expandAssignmentLike(shell, partsOf(word))) : expandText(shell, word)

export const expandHeredoc = (shell: ShellState, { parts }: Heredoc): Template =>
  textOf(expandParts(shell, parts, true))

export const expandPattern = (shell: ShellState, word: Word): Template =>
  word.parts.length === 0 && word.text[0] !== '~' ? word.text : patternOf(expandParts(shell, partsOf(word), false))

/** The right side of `=~`, in which quoted text stands for itself. */
export const expandRegExp = (shell: ShellState, word: Word): Template =>
  patternOf(expandParts(shell, partsOf(word), false), (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))

export const calculatorOf = (shell: ShellState): Calculator => new Calculator(shell, expandText)

/** zsh's `extendedglob` makes a pattern of `^name`. */
const literalIn = (shell: ShellState, word: Word): string | undefined =>
  shell.isZsh && shell.isOn('extendedglob') ? undefined : inertTextOf(word)

export function expandFields(shell: ShellState, word: Word): readonly ExpandedField[] {
  const literal = literalIn(shell, word)
  return literal === undefined ? expandLive(shell, partsOf(word)) : [{ text: literal, spread: false }]
}

function expandLive(shell: ShellState, parts: readonly WordPart[]): readonly ExpandedField[] {
  const fieldsIn = (each: readonly WordPart[]) =>
    shell.isZsh
      ? zshFields(shell, each, (inner) => expandParts(shell, inner, false))
      : fieldsOf(shell, expandAssignmentLike(shell, each))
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
  const span = shell.spanOf(word)
  const { isOutermost } = shell.context.origin
  shell.budget.spendOnItems(1 + ((word.end - word.start) >> 6))
  const literal = literalIn(shell, word)
  if (literal !== undefined) {
    // Text in quotes may hold a gap, in a script that was put together at run time.
    if (word.parts.length > 0) return void argv.push(argumentOf(literal, span, false, isOutermost))
    return void argv.push(knownArgument(literal, span, isOutermost))
  }
  if (!shell.isZsh && isSimple(word.parts, false)) {
    return void argv.push(argumentOf(expandSimple(shell, word.parts), span, false, isOutermost))
  }
  const fields = expandLive(shell, partsOf(word))
  shell.budget.spendOnItems(fields.length - 1)
  for (const { text, spread, glob } of fields) {
    const argument = argumentOf(text, span, spread, isOutermost && fields.length === 1)
    argv.push(glob === undefined ? argument : { ...argument, glob: valueOf(glob) })
  }
}

/** In `export a=~/b`, and in Bash in any argument of that form, the tilde is expanded as if it began the word. */
function expandAssignmentLike(shell: ShellState, parts: readonly WordPart[]): Segment[] {
  const [first] = parts
  const name = first?.kind === 'text' && NAME_BEFORE_TILDE.exec(first.value)?.[0]
  if (!name) return expandParts(shell, parts, false)
  const value = parts.with(0, { ...first, value: first.value.slice(name.length) })
  return expandParts(shell, value, false, [{ kind: 'bare', text: name }])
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
        else if (part === parts[0] && part.value[0] === '~')
          segments.push(...expandTilde(shell, part.value, parts.length === 1))
        else segments.push(shell.isZsh ? zshText(part.value, parts.length === 1) : { kind: 'bare', text: part.value })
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
        if (shell.isZsh || !isPlainVariable(part))
          for (const each of segmentsFor(shell, part, quoted)) segments.push(each)
        else segments.push({ kind: expansion, text: readElement(shell, part.name) ?? '' })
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
  if (!shell.hasStackRoom) {
    shell.interpreter.postpone(shell, [], () => expandNested(shell, parts, quoted))
    return [{ kind: quoted ? 'quoted' : 'expanded', text: ANYTHING }]
  }
  shell.descend()
  shell.stackDepth += WORD_LEVEL
  const segments = expandParts(shell, parts, quoted)
  shell.stackDepth -= WORD_LEVEL
  shell.nesting--
  return segments
}

function segmentsFor(shell: ShellState, node: Parameter, quoted: boolean): Segment[] {
  const segmentsOf = (word: Word | null, inQuotes = false) => (word ? expandNested(shell, partsOf(word), inQuotes) : [])
  const use = { shell, node, quoted, calculator: calculatorOf(shell), segmentsOf }
  return shell.isZsh ? expandZshParameter(use) : expandParameter(use)
}

function expandTilde(shell: ShellState, text: string, endsWord: boolean): Segment[] {
  const [tilde, user] = TILDE.exec(text) ?? []
  if (tilde === undefined || (tilde === text && !endsWord)) return [{ kind: 'bare', text }]
  const directory =
    user === '+' ? shell.cwd : user === '' || user === '-' ? shell.variables.text(user ? 'OLDPWD' : 'HOME') : undefined
  return [
    { kind: 'quoted', text: directory ?? ANYTHING },
    { kind: 'bare', text: text.slice(tilde.length) },
  ]
}
