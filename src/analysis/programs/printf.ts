import { quote } from '../../syntax/quote.ts'
import type { Budget } from '../budget.ts'
import { parseNumber } from '../expand/arithmetic.ts'
import { decodeEscapes } from '../expand/escapes.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { type Argument, templateOf } from '../value.ts'

const DIRECTIVE = /(%[-+ #0]{0,8}(?:\d+|\*)?(?:\.(?:\d*|\*))?(?:\([^)%]*\))?[a-zA-Z%])/
const DIRECTIVE_PARTS = /^%([-+ #0]*)(\d+|\*)?(?:\.(\d+|\*|))?(.*)$/s
const RADIXES: Readonly<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16 }

/** What `printf` prints. The format is used again for as long as there are arguments. */
export function format(template: Template, args: readonly Argument[], budget: Budget): Template {
  const pieces = template.split(DIRECTIVE)
  let output = ''
  let next = 0
  const take = (): Template => (args[next++] ? templateOf(args[next - 1]!) : '')
  do {
    for (const [nth, piece] of pieces.entries()) {
      const text =
        nth % 2 === 0 ? decodeEscapes(piece, 'format').text : piece === '%%' ? '%' : convert(piece, take, budget)
      if (!budget.affordsText(text.length)) return output + ANYTHING
      output += text
      // Past an argument that may be several, it is unknown which directive gets which.
      if (args[next - 1]?.spread && pieces.length > 3) return output + ANYTHING
    }
  } while (next > 0 && next < args.length && budget.affordsItems(pieces.length))
  return next > 0 && next < args.length ? output + ANYTHING : output
}

function convert(directive: string, take: () => Template, budget: Budget): Template {
  const [, flags = '', widthText = '0', precisionText, conversion = ''] = DIRECTIVE_PARTS.exec(directive)!
  const sizeOf = (text: string) => Number(text === '*' ? take() : text)
  const width = sizeOf(widthText)
  const precision = precisionText === undefined ? undefined : sizeOf(precisionText)
  const numeric = conversion in RADIXES
  const text = convertValue(conversion, take())
  if (width === 0 && precision === undefined && flags === '') return text
  const isUnmodelled = /[+ #]/.test(flags) || (numeric && precision !== undefined)
  if (hasGap(text) || !budget.affordsText(Math.abs(width)) || isUnmodelled) return ANYTHING
  const cut = text.slice(0, precision)
  if (flags.includes('-') || width < 0) return cut.padEnd(Math.abs(width))
  return cut.padStart(width, numeric && flags.includes('0') ? '0' : ' ')
}

function convertValue(conversion: string, text: Template): Template {
  if (conversion === 's') return text
  if (conversion === 'b') return decodeEscapes(text, 'argument').text
  // Bash quotes with backslashes. This spelling differs, but means the same to any shell that reads it.
  if (conversion === 'q') return quote(text)
  if (hasGap(text)) return ANYTHING
  if (conversion === 'c') return text.slice(0, 1)
  const number = parseNumber(text || '0')
  return conversion in RADIXES && !Number.isNaN(number) ? number.toString(RADIXES[conversion]) : ANYTHING
}
