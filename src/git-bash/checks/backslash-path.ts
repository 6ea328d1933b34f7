import type { Word } from '../../syntax/nodes/index.ts'
import type { Span } from '../../text/span.ts'
import { applyEdits, type Edit } from '../../text/edit.ts'
import type { Operand, Outline } from '../outline.ts'
import { type Fault, replacement, SLASH_FLAG_PROGRAMS, TEXT_PROGRAMS } from './shared.ts'

/** What may stand before a path in one word: `--out=`, `NAME=`, `/out:` or `-I`. */
const LEAD = /^(?:[\w.-]+=|\/\w+:|-[a-z](?=[a-z]:\\))?/i
/** `C:\`, `\\host\`, `.\dir` or `..\dir`; but `.\*` is a pattern. */
const ROOTED = /^(?:[a-z]:\\|\\\\[\w.$-]{2,}\\[^\\]|\.\.?\\(?:\.\.|\.?[\w\xc0-\uffff]))/i
/** `$HOME\Desktop`; but in `$name\_old` and `$file\.bak` the backslash only ends the name. */
const UNDER_VARIABLE = /^"?\$\{?[A-Z_]+\}?"?\\[a-zA-Z\xc0-\uffff]{2}/
/** `.\w+` or `a:\n` */
const ONE_ESCAPE = /^(?:\.+|[a-z]:)\\[a-zA-Z][*+?]?$/
/** `src\main.ts`; but `main\.ts` is a pattern. */
const RELATIVE = /^(?!-)[\w\xc0-\uffff.~-]+\\[a-z\d\xc0-\uffff]/i
/** After a backslash, these are meant as escapes. */
const NEEDS_ESCAPE = /^[\s\\'"()&;]?$/
/** Only plain characters and backslashes, so that quotes around it change nothing else. */
const QUOTABLE = /^[^'"`$*?[{~]+$/
/** In `cd C:\app\ && ls` the backslash that ends the path escapes the space after it. */
const BEFORE_LAST_BACKSLASH = /^[^(`]*?[^\\](?=\\ (?:$|-\w|[a-z]:))/i
/** Bash splits this path at its space. */
const PROGRAM_FILES = /[a-z]:\\Program Files(?: \(x86\))?(?:\\[^\s;&|<>()'"]*)?/iy

export function* backslashPath({ source, operands, refused }: Outline): Iterable<Fault> {
  for (const [index, operand] of operands.entries()) {
    const { word, program = '' } = operand
    if (!word.text.includes('\\')) continue
    const start = word.start + LEAD.exec(word.text)![0].length
    if (!losesBackslashes(operand, source.slice(start, word.end))) continue

    const span = { start, end: endOfPath(source, start, operand, operands[index + 1]) }
    const written = source.slice(span.start, span.end)
    const separator = SLASH_FLAG_PROGRAMS.has(program) ? '\\' : '/'
    const corrected = QUOTABLE.test(written) ? quoted(written, separator) : slashed(source, word, span)
    yield replacement(span, corrected, explain(written))
  }

  // The parentheses of `Program Files (x86)` are a syntax error, which leaves no words to read.
  for (const { text, start } of refused) {
    for (const { 0: written, index } of text.matchAll(new RegExp(`(?<!\\S)${PROGRAM_FILES.source}`, 'gi'))) {
      const span = { start: start + index, end: start + index + written.length }
      yield replacement(span, quoted(written, '/'), explain(written))
    }
  }
}

const explain = (path: string) => ({
  en: `Bash removes the backslashes from ${path}. Quote the path, or use forward slashes.`,
  zh: `Bash 会去掉 ${path} 中的反斜杠。请给路径加引号，或改用正斜杠。`,
})

/** Edits that turn each backslash that Bash would drop from `word` into a forward slash. */
export function lostBackslashes({ parts }: Word): Edit[] {
  return parts
    .filter((part) => part.kind === 'escape' && !NEEDS_ESCAPE.test(part.value))
    .map(({ start }) => ({ start, end: start + 1, text: '/' }))
}

function losesBackslashes({ word, program = '' }: Operand, path: string): boolean {
  if (/^[a-z]:$/i.test(BEFORE_LAST_BACKSLASH.exec(path)?.[0] ?? '')) return true
  const isPath = TEXT_PROGRAMS.has(program)
    ? ROOTED.test(path) && !ONE_ESCAPE.test(path)
    : ROOTED.test(path) || RELATIVE.test(path) || UNDER_VARIABLE.test(path)
  return isPath && lostBackslashes(word).length > 0
}

function endOfPath(source: string, start: number, { word, program }: Operand, next: Operand | undefined): number {
  const folder = BEFORE_LAST_BACKSLASH.exec(source.slice(start, word.end))?.[0]
  if (folder) return start + folder.length + 1
  PROGRAM_FILES.lastIndex = start
  if (PROGRAM_FILES.test(source)) return Math.max(word.end, PROGRAM_FILES.lastIndex)
  // `cd` takes one folder, so a second word is the rest of its name.
  const continues = program === 'cd' && next?.program === 'cd' && source.slice(word.end, next.word.start) === ' '
  return continues ? next.word.end : word.end
}

function quoted(path: string, separator: string): string {
  const root = path.startsWith('\\\\') ? separator : ''
  return `'${root}${path.replaceAll(/\\(?=[ ()&;])/g, '').replaceAll(/\\+/g, separator)}'`
}

/** For a path with a glob, a variable or quotes in it, which more quotes would change. */
function slashed(source: string, word: Word, span: Span): string {
  const end = Math.min(word.end, span.end)
  const doubled = word.parts
    .filter((part) => part.kind === 'escape' && part.value === '\\')
    .map((part) => ({ ...part, text: part.start === span.start ? '//' : '/' }))
  const edits = [...doubled, ...lostBackslashes(word)].filter((edit) => edit.start >= span.start && edit.end <= end)
  if (source[end - 1] === '\\') edits.push({ start: end - 1, end, text: '/' })
  const inWord = applyEdits(source, edits, { start: span.start, end })
  return inWord + source.slice(end, span.end).replaceAll('\\', '/').replaceAll(/[ ()]/g, '\\$&')
}
