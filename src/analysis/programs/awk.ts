import { decodeEscapes } from '../expand/escapes.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { filter, joinLines, linesOf, MAX_INPUT_LENGTH } from './filter.ts'

const TERM = String.raw`"(?:\\.|[^"\\])*"|\$(?:\d+|NF)|,`
const PRINT = new RegExp(String.raw`^\s*\{\s*print((?:\s*(?:${TERM}))*)[\s;]*\}\s*$`)
const MAX_PROGRAM_LENGTH = 256

/** A program that is one `print` of strings and fields. */
export const awk = filter({
  options: { separator: { short: 'F', value: 'required' } },
  leading: () => 1,
  prepare({ separator: [separator = ' '] = [] }, [program = '']) {
    const expression =
      program.length <= MAX_PROGRAM_LENGTH && separator.length === 1 ? PRINT.exec(program)?.[1] : undefined
    if (expression === undefined) return undefined
    const terms = expression.match(new RegExp(TERM, 'g')) ?? ['$0']
    const print = (line: Template) => terms.map((term) => evaluate(term, line, separator)).join('')
    return (text) => (text.length > MAX_INPUT_LENGTH ? ANYTHING : joinLines(linesOf(text).map(print)))
  },
})

function evaluate(term: string, line: Template, separator: string): Template {
  if (term === ',') return ' '
  if (term[0] === '"') return decodeEscapes(term.slice(1, -1), 'format').text
  if (term === '$0') return line
  if (hasGap(line)) return ANYTHING
  const fields = separator === ' ' ? line.trim().split(/[ \t]+/) : line.split(separator)
  return fields.at(term === '$NF' ? -1 : Number(term.slice(1)) - 1) ?? ''
}
