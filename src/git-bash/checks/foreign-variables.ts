import type { Parameter, Word, WordPart } from '../../syntax/nodes/index.ts'
import { applyEdits, type Edit } from '../../text/edit.ts'
import type { Outline } from '../outline.ts'
import { lostBackslashes } from './backslash-path.ts'
import { type Fault, replacement, TEXT_PROGRAMS } from './shared.ts'

/** Windows ignores case in a name and Bash does not. Git Bash has these in capitals. */
const CAPITALISED =
  /^(?:path|pathext|te?mp|(?:local)?appdata|user(?:name|profile)|home(?:drive|path)|programfiles|system(?:root|drive)|windir|comspec|computername)$/i
const CMD_STATE = new Map([
  ['CD', 'PWD'],
  ['ERRORLEVEL', '?'],
])

const PERCENT_VARIABLE = /^%([a-z_]\w*)%(?=$|[\\/])/i
/** These expand `%X%` themselves, or store it for Windows to expand later. */
const READS_PERCENT = /^(?:cmd|reg|setx|schtasks|.*\.(?:bat|cmd))$/
/** `$env:NAME = ` at the start of a command. */
const ENV_ASSIGNMENT = /\$env:(\w+)[ \t]*(\+?=)[ \t]*/iy

const bashName = (name: string): string => (CAPITALISED.test(name) ? name.toUpperCase() : name)

/** `%X%`, which only cmd expands. */
export function* cmdVariable({ source, operands }: Outline): Iterable<Fault> {
  for (const { word, program = '' } of operands) {
    const [written, name] = PERCENT_VARIABLE.exec(word.text) ?? []
    if (!written || !name || READS_PERCENT.test(program)) continue
    if (written === word.text && program !== 'echo' && TEXT_PROGRAMS.has(program)) continue
    const variable = `$${CMD_STATE.get(name.toUpperCase()) ?? bashName(name)}`
    const edit = { start: word.start, end: word.start + written.length, text: `"${variable}"` }
    yield replacement(word, applyEdits(source, [edit, ...lostBackslashes(word)], word), {
      en: `${written} is cmd syntax, which Bash does not expand. Write ${variable}, or quote it if it is plain text.`,
      zh: `${written} 是 cmd 语法，Bash 不会展开。请写 ${variable}；若只是文本，请加引号。`,
    })
  }
}

/** `$env:X`, which gives `:X` in Bash, and `${env:X}`, which gives nothing. */
export function* powershellVariable({ source, operands, calls, redirects, variables }: Outline): Iterable<Fault> {
  for (const { target } of redirects) {
    if (target.text !== '$null' || variables.has('null')) continue
    yield replacement(target, '/dev/null', explain('$null', '/dev/null'))
  }
  if (variables.has('env') || !/\$\{?env:/i.test(source)) return

  for (const { command } of calls) {
    ENV_ASSIGNMENT.lastIndex = command.start
    const [written, name, operator] = ENV_ASSIGNMENT.exec(source) ?? []
    if (!written || !name) continue
    const text = `export ${bashName(name)}${operator}`
    // The span takes in the first word whole, so that it is not reported again as a value.
    const span = { start: command.start, end: Math.max(command.start + written.length, command.words[0]!.end) }
    const rest = source.slice(command.start + written.length, span.end)
    yield replacement(span, text + rest, explain(written.trim(), text))
  }
  for (const { word } of operands) {
    const edits = referencesIn(source, word)
    if (edits.length === 0) continue
    const [{ start, end, text }] = edits as [Edit]
    const corrected = applyEdits(source, [...edits, ...lostBackslashes(word)], word)
    yield replacement(word, corrected, explain(source.slice(start, end), text.replaceAll('"', '')))
  }
}

const explain = (written: string, instead: string) => ({
  en: `${written} is PowerShell syntax. In Bash, write ${instead}.`,
  zh: `${written} 是 PowerShell 语法。在 Bash 中请写 ${instead}。`,
})

function referencesIn(source: string, word: Word): Edit[] {
  const toEdit = (part: WordPart, quote: string): Edit[] => {
    const reference = part.kind === 'parameter' && envReference(source, part)
    if (!reference) return []
    const name = bashName(reference.name)
    const variable = /\w/.test(source[reference.end] ?? '') ? `\${${name}}` : `$${name}`
    return [{ start: part.start, end: reference.end, text: quote + variable + quote }]
  }
  return word.parts.flatMap((part) =>
    part.kind === 'double-quoted' ? part.parts.flatMap((inner) => toEdit(inner, '')) : toEdit(part, '"'),
  )
}

const ENV_REFERENCE = /\$[eE]nv:([A-Za-z_]\w*)|\$\{[eE]nv:([A-Za-z_]\w*)\}/y

/** The PowerShell variable that Bash misreads as `parameter`, and where it ends. */
export function envReference(source: string, parameter: Parameter): { name: string; end: number } | undefined {
  ENV_REFERENCE.lastIndex = parameter.start
  const match = ENV_REFERENCE.exec(source)
  return match ? { name: (match[1] ?? match[2])!, end: ENV_REFERENCE.lastIndex } : undefined
}
