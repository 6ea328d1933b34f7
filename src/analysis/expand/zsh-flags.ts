// zsh's parameter flags, as in `${(j:,:)name}`, and its modifiers, as in `$name:t`.
import { baseName, folderName, normalizePath, withoutFinalSlashes } from '../path.ts'
import { FIELD_BREAK } from '../state/invocation-record.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type ExpandedField, fieldOf, UNKNOWN_FIELDS } from '../state/variables.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { decodeEscapes, unquote } from './escapes.ts'
import { type Content, type Editor, lower, mapContent, upper } from './parameter-operators.ts'
import { delimiterOf, separatorsOf } from './segments.ts'

export interface Flags {
  /** All of them, without the texts that some take. */
  readonly letters: string
  readonly joiner?: string | undefined
  readonly separator?: string | undefined
}

const FLAG_WITH_TEXT = /([jslrIZ_g])(?:\((.*?)\)|\[(.*?)\]|\{(.*?)\}|<(.*?)>|(.)(.*?)\6)/gs
/** Any other flag makes the value unknown. */
const FOLLOWED_FLAGS = /^[()=~^+@fFjs0zpLUCqQuoOakvPM]*$/

export function readFlags(written = ''): Flags {
  const texts: Record<string, string | undefined> = {}
  const letters = written.replace(FLAG_WITH_TEXT, (_, letter: string, ...groups: (string | undefined)[]) => {
    const text = groups[5] ?? groups.find((group) => group !== undefined)!
    // After `p`, the text may have escapes or be a variable.
    texts[letter] = !/^\([^js]*p/.test(written) ? text : text[0] === '$' ? ANYTHING : decodeEscapes(text, 'echo').text
    return letter
  })
  const separator = letters.includes('f') ? '\n' : letters.includes('0') ? '\0' : texts.s
  return { letters, separator, joiner: letters.includes('F') ? '\n' : texts.j }
}

export function joinContent(content: Content = '', joiner: string): Template {
  return typeof content === 'string' ? content : content.map((field) => field.text).join(joiner)
}

const quoteWithBackslashes: Editor = (text) =>
  text === '' ? "''" : text.replace(/[ \t!"#$&'()*;<>?[\\\]^`{|}~]/g, '\\$&').replaceAll('\n', () => "$'\\n'")

const TEXT_FLAGS: Readonly<Record<string, Editor>> = {
  L: lower,
  U: upper,
  C: (text) => text.replace(/[a-z\d]+/gi, (word) => word[0]!.toUpperCase() + word.slice(1).toLowerCase()),
  q: quoteWithBackslashes,
  Q: unquote,
}

export function applyFlags(shell: ShellState, value: Content, flags: Flags, quoted: boolean): Content {
  const { letters, joiner, separator } = flags
  if (letters === '') return value
  if (!FOLLOWED_FLAGS.test(letters) || letters.includes('qq') || hasGap(separator ?? '')) return UNKNOWN_FIELDS
  const splits = separator !== undefined || /[=z]/.test(letters)
  let content = splits || joiner !== undefined ? joinContent(value, joiner ?? separatorsOf(shell).slice(0, 1)) : value
  if (splits) content = split(shell, content as Template, flags, quoted && letters.includes('@'))
  for (const letter of letters) if (TEXT_FLAGS[letter]) content = mapContent(shell, content, TEXT_FLAGS[letter])
  return typeof content === 'object' && /[uoO]/.test(letters) ? reorder(content, letters) : content
}

/** The shell's own words, as `(z)` finds them. They keep their quotes. */
const SHELL_WORD = /(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\s\\'";&|])+|[;&|]+/gs

function split(shell: ShellState, text: Template, { letters, separator }: Flags, keepsEmpty: boolean): ExpandedField[] {
  const piecesIn = (known: Template): string[] => {
    if (letters.includes('z')) return known.match(SHELL_WORD) ?? []
    const pieces = known.split(separator ?? delimiterOf(separatorsOf(shell), false))
    return keepsEmpty ? pieces : pieces.filter((piece) => piece !== '')
  }
  if (!shell.budget.affordsText(4 * text.length)) return [...UNKNOWN_FIELDS]
  if (shell.unknowns.isDeferred(text))
    return [{ text: shell.unknowns.derive(text, (known) => piecesIn(known).join(FIELD_BREAK)), spread: true }]
  return piecesIn(text).map((piece) => fieldOf(piece, hasGap(piece)))
}

function reorder(fields: readonly ExpandedField[], letters: string): readonly ExpandedField[] {
  if (fields.some(({ text }) => hasGap(text))) return fields.length === 1 ? fields : UNKNOWN_FIELDS
  const texts = fields.map(({ text }) => text)
  const kept = letters.includes('u') ? [...new Set(texts)] : texts
  if (/[oO]/.test(letters) && !letters.includes('a')) kept.sort()
  if (letters.includes('O')) kept.reverse()
  return kept.map((text) => fieldOf(text))
}

const EXTENSION = /\.[^./]*$/

/** Where the last segment has a gap, it may hold further slashes and dots. */
const onLastSegment =
  (edit: Editor): Editor =>
  (text) =>
    hasGap(baseName(text)) ? ANYTHING : edit(text)

const MODIFIERS: Readonly<Record<string, Editor>> = {
  h: onLastSegment(folderName),
  t: onLastSegment((path) => baseName(withoutFinalSlashes(path))),
  r: onLastSegment((path) => path.replace(EXTENSION, '')),
  e: onLastSegment((path) => EXTENSION.exec(path)?.[0].slice(1) ?? ''),
  l: lower,
  u: upper,
  q: quoteWithBackslashes,
  Q: unquote,
}

/** `t:r` of `${name:t:r}`, or one substitution, `s/old/new/`. */
export function applyModifiers(shell: ShellState, content: Content, written: Template): Content {
  const [, all, , old, replacement] =
    /^(g?)s([^\w\\&])((?:(?!\2)[^\\&])+)\2((?:(?!\2)[^\\&])*)\2?$/s.exec(written) ?? []
  if (old !== undefined && !hasGap(old)) {
    const edit: Editor = (text) =>
      hasGap(text) ? ANYTHING : text[all ? 'replaceAll' : 'replace'](old, () => replacement!)
    return mapContent(shell, content, edit)
  }
  const { cwd } = shell
  function editorFor(letter: string): Editor {
    if (/^[aAP]$/.test(letter)) return (path) => normalizePath(path, cwd)
    return Object.hasOwn(MODIFIERS, letter) ? MODIFIERS[letter]! : () => ANYTHING
  }
  return written.split(':').reduce((edited, letter) => mapContent(shell, edited, editorFor(letter)), content)
}
