import type { Locale, Message } from '../text/message.ts'
import type { Diagnostic } from './diagnostic.ts'
import { renderExcerpt } from './excerpt.ts'
import { LEVELS, type Label } from './labels.ts'
import { plain, printable, type Paint } from './paint.ts'
import { wrap } from './layout.ts'

export interface TextOptions {
  readonly locale: Locale
  readonly paint?: Paint
  /** The terminal's width. Without it a message stays on one line, which suits a log or a search. */
  readonly columns?: number | undefined
}

const WAIVED: Message = { en: 'waived:', zh: '已豁免：' }

export function fixHeading(lines: Diagnostic['fixLines']): Message {
  if (!lines) return { en: 'fix:', zh: '改为：' }
  const { first, last } = lines
  const range = first === last ? `${first}` : `${first}-${last}`
  return { en: `fix, in place of line${first === last ? '' : 's'} ${range}:`, zh: `把第 ${range} 行改为：` }
}

/** Each diagnostic starts with `path:line:column`, which terminals and editors turn into a link. */
export function renderText(diagnostics: readonly Diagnostic[], options: TextOptions): string {
  const { paint = plain } = options
  return diagnostics
    .map((diagnostic) => {
      const { path, start, level } = diagnostic
      const place = paint('bold', `${printable(path)}:${start.line}:${start.column}:`)
      return `${place} ${renderFinding(diagnostic, LEVELS[level], options)}`
    })
    .join('\n\n')
}

/** The label and rule, the marked line, then the message and the way out. */
export function renderFinding(
  { rule, message, sourceLine, start, end, fix, fixLines, waiver }: Omit<Diagnostic, 'path' | 'level'>,
  label: Label,
  { locale, paint = plain, columns }: TextOptions,
): string {
  const lines = [`${paint(['bold', label.colour], label[locale])} ${paint('dim', `[${rule}]`)}`]
  if (sourceLine !== undefined) lines.push(...renderExcerpt({ sourceLine, start, end }, label.colour, paint))
  lines.push(paragraph(message, columns))
  if (fix !== undefined) lines.push(aside(paint(['bold', 'green'], fixHeading(fixLines)[locale]), fix))
  if (waiver !== undefined) lines.push(aside(paint('dim', WAIVED[locale]), waiver))
  return lines.join('\n')
}

export const paragraph = (text: string, columns = Infinity): string =>
  wrap(printable(text), columns - 2).replace(/^(?=.)/gm, '  ')

/** Several lines stay at the margin, since an indented heredoc could not be pasted. */
const aside = (heading: string, text: string): string =>
  `  ${heading}${text.includes('\n') ? '\n' : ' '}${printable(text)}`
