// Finds the strings of a PowerShell script in which a backtick or a `$` was meant as plain text.
import { isMentioned, type MangledString, type Slip } from '../text/slip.ts'
import type { Edit } from '../text/edit.ts'
import { SyntaxFault } from './syntax/cursor.ts'
import type { PsExpandable, PsText } from './syntax/nodes.ts'
import { parsePowerShell } from './syntax/parse.ts'
import { walk } from './syntax/walk.ts'

/** The characters before which a backtick has a purpose. */
const ESCAPABLE = /[0abefnrtuv$`"'\u201C-\u201E\r\n]/
/** Those that prose uses. `` `b `` is far more often the start of `` `build` `` than a backspace. */
const USUAL_ESCAPE = /[nrt$`"'\u201C-\u201E\r\n]/
/** They always have a value, so that a mention of one puts that value in the text. */
const CONSTANT = /^(?:null|true|false)$/i

export function mangledInPowerShell(source: string): MangledString[] {
  const script = /[`$]/.test(source) ? parsePowerShell(source) : undefined
  if (!script || script instanceof SyntaxFault) return []
  const strings: (PsText | PsExpandable)[] = []
  const names = new Set<string>()
  walk(script, (node) => {
    if (node.kind === 'assignment' && node.target.kind === 'variable') names.add(node.target.name.toLowerCase())
    else if (node.kind === 'foreach') names.add(node.variable.name.toLowerCase())
    else if (node.kind === 'script-block') for (const { name } of node.parameters) names.add(name.toLowerCase())
    else if (node.kind === 'text' || node.kind === 'expandable') {
      if (/^@?["\u201C-\u201E]/.test(source.slice(node.start, node.start + 2))) strings.push(node)
    }
  })
  return strings.flatMap((string) => {
    const parts = string.kind === 'text' ? [string.value] : string.parts
    const spans = codeSpansIn(string, source)
    const variables = parts.flatMap((part, at): Slip[] => {
      if (typeof part === 'string' || part.kind !== 'variable' || names.has(part.name.toLowerCase())) return []
      const textAt = (other: unknown) => (typeof other === 'string' ? other : '')
      const around = { before: textAt(parts[at - 1]), after: textAt(parts[at + 1]) }
      const { name, start, end } = part
      const isPlain =
        /^\d/.test(name) ||
        CONSTANT.test(name) ||
        isMentioned(name.replace(/^env:/i, ''), source.slice(start, end), around)
      return isPlain && parts.length > 1 ? [{ kind: 'variable', start, end }] : []
    })
    const slips = [...spans, ...variables].sort((a, b) => a.start - b.start)
    if (slips.length === 0) return []
    const edits = [
      ...spans.flatMap((span) => doubled(span, source)),
      ...variables.map(({ start }) => insert('`', start)),
    ]
    const intact = parts.filter((part) => typeof part === 'string')
    return [{ start: string.start, end: string.end, slips, intact, edits }]
  })
}

/** A backtick that escapes nothing closes a code span, which the backtick before it on the line opened. */
function codeSpansIn(string: PsText | PsExpandable, source: string): Slip[] {
  const groups = string.kind === 'text' ? [] : string.parts.filter((part) => typeof part !== 'string')
  const spans: Slip[] = []
  let opening: { readonly at: number; readonly isUsual: boolean } | undefined
  let next = 0
  for (const { 0: found, index } of source.slice(string.start, string.end).matchAll(/`[^]|\n/g)) {
    const at = string.start + index
    while (groups[next] && groups[next]!.end <= at) next++
    if (groups[next] && groups[next]!.start <= at) continue
    const escaped = found[1] ?? ''
    if (found === '\n' || escaped === '`') opening = undefined
    else if (
      opening &&
      (!opening.isUsual || (!/\w/.test(escaped) && !ESCAPABLE.test(escaped)) || /[\r\n]/.test(escaped))
    ) {
      spans.push({ kind: 'escape', start: opening.at, end: at + 1 })
      opening = undefined
    } else opening = { at, isUsual: USUAL_ESCAPE.test(escaped) }
  }
  return spans
}

const insert = (text: string, at: number): Edit => ({ start: at, end: at, text })

/** In `` `$name` `` the first backtick is still needed for the `$`. */
const doubled = ({ start, end }: Slip, source: string): Edit[] => [
  insert(source[start + 1] === '$' ? '``' : '`', start),
  insert('`', end - 1),
]
